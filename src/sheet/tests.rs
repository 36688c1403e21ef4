use super::row::clean;
use super::*;

pub fn saved(bytes: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn cells(bytes: impl AsRef<[u8]>) -> Result<Vec<[String; 2]>> {
    let is_header = |row: &Row, _: &[Row]| row.find(&["id"]).is_some();
    let sheet = Sheet::read(saved(bytes).path(), "`id`", &is_header)?;
    let columns = [sheet.column(&["id"])?, sheet.column(&["name"])?];
    let pick = |row: &Row| columns.map(|column| row.get(column).to_owned());
    Ok(sheet.rows.iter().map(pick).collect())
}

#[test]
fn every_way_of_saving_gives_the_same_cells() {
    let utf16 = "\u{feff}id\tname\r\n7\tNicolò, A\r\n".encode_utf16();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let page = workbook.add_worksheet();
    page.write_row(2, 1, ["ID", "Name"]).unwrap();
    page.write(3, 1, 7).unwrap();
    page.write(3, 2, "Nicolò, A").unwrap();
    for bytes in [
        "id,name\n7,\"Nicolò, A\"".into(),
        "\u{feff}sep=;\r\nLab 2, 2026;\r\n;\r\n NAME ;Id\r\nNicolo\u{300}, A;7\r\n;\r\n".into(),
        b"id;name\r7;Nicol\xf2, A\r".to_vec(),
        utf16.flat_map(u16::to_le_bytes).collect(),
        workbook.save_to_buffer().unwrap(),
    ] {
        assert_eq!(cells(bytes).unwrap(), [["7", "Nicolò, A"]]);
    }
}

#[test]
fn what_would_be_misread_is_refused_with_its_row() {
    for (text, cause) in [
        ("id,name\n\n7,Rossi, A\n", "row 3: more cells"),
        ("id,name\r\n7,\"A\r\n8,B\r\n", "row 2: a quote is opened"),
        ("id,name\n7,\"A\n8,\"B\"\n9,C\n", "row 2: a quote is opened"),
        ("id,name,Name\n", "row 1: two columns"),
        ("who\n", "no header row with `id`"),
    ] {
        let error = cells(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_formula_is_written_as_text_and_read_back() {
    assert_eq!(as_text("=1+1"), "'=1+1");
    assert_eq!(clean("'=1+1"), "=1+1");
    assert_eq!(clean("'t Hooft"), "'t Hooft");
}

#[test]
fn numbers_have_either_decimal_mark() {
    let read = ["7,5", "7.5", "1.000,5", "1,000.5", "nan", "7/10"].map(parse_number);
    let [a, b] = [7.5, 1000.5].map(Some);
    assert_eq!(read, [a, a, b, b, None, None]);
    assert_eq!(
        ["1,2.5", "1.2.3", "1,2,3", "."].map(parse_number),
        [None; 4]
    );
}

#[test]
fn a_merged_cell_stands_in_each_of_its_rows() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let page = workbook.add_worksheet();
    page.write_row(1, 1, ["ID", "Name"]).unwrap();
    page.write_column(2, 1, ["7", "8", "9"]).unwrap();
    page.merge_range(2, 2, 3, 2, "A", &Default::default())
        .unwrap();
    let read = cells(workbook.save_to_buffer().unwrap()).unwrap();
    assert_eq!(read, [["7", "A"], ["8", "A"], ["9", ""]]);
}

#[test]
fn fuzz_tables() {
    let seeds = [
        "id,name,n\n7,\"Prova, \"\"Ada\"\"\",\"1,5\"\r\n8,\"a\nb\",1.000,5\n",
        "\u{feff}Title\r\n\"id\";name;n\r7;Nicolò;2\r\r8;\"x\"y\"z;3",
    ];
    crate::fuzz::fuzz(&seeds, |bytes| {
        let table = CsvText::detect(bytes, &|row, _| row.find(&["id"]).is_some());
        for row in table.rows() {
            let last = row.cells.len() - 1;
            assert!(table.span(&row, last).is_some() && table.span(&row, last + 1).is_none());
            assert!(
                row.cells
                    .iter()
                    .filter_map(|cell| parse_number(cell))
                    .all(f64::is_finite)
            );
        }
    });
}
