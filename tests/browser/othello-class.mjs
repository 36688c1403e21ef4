// A made-up Moodle download for the bundled Othello: the course's own samples, each with a report as a PDF.
import { read, write } from "./desk-driver.mjs";

const { REFERENCE } = process.env;

// A4 pages, each a title and lines of plain text.
export function pdf(pages) {
  const literal = (text) => `(${text.replace(/[\\()]/g, "\\$&")})`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /MediaBox [0 0 595 842] /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pages.flatMap(([title, ...lines], at) => {
      const drawing = `BT /F 18 Tf 60 770 Td 17 TL ${literal(title)} Tj T* /F 11 Tf ${lines.map((line) => `${literal(line)} '`).join(" ")} ET`;
      return [`<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`, `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`];
    }),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${file}${index}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}

function report(author) {
  const lines = read(`${REFERENCE}/othello/report.md`).replace(/[#*`]/g, "").replaceAll("²", "^2").replaceAll("³", "^3").replace(/[^\n -~]/g, "").split("\n");
  return pdf([[`Othello, by ${author}`, ...lines.slice(2, 38)], ["The costs", ...lines.slice(38, 76)]]);
}

// Writes `download` and `worksheet.csv` into the folder.
export function makeOthelloClass(folder) {
  const sample = (name) => read(`${REFERENCE}/othello/${name}`);
  const right = sample("accepted/othello.c");
  const uploads = {
    "Ada Esempio": { "othello.c": right },
    "Bruno Prova": { "othello.c": sample("wrong-answer/no-diagonals.c") },
    "Carla Finta": { "othello.py": sample("accepted/othello.py") },
    "Dario Fittizio": { "othello.c": sample("wrong-answer/no-draw.c").replace("return 0;\n}", "return 0\n}") },
    "Elio Campione": { "reversi.c": `// My own work\n${right.replaceAll(/\bboard\b/g, "grid").replaceAll("    ", "\t")}` },
    "Flora Modello": { "first.c": sample("wrong-answer/first-direction-only.c"), "second.c": sample("wrong-answer/pass-always-allowed.c") },
  };
  const rows = Object.entries(uploads).map(([name, files], at) => {
    for (const [file, content] of Object.entries({ ...files, "report.pdf": report(name) })) {
      write(`${folder}/download/${name}_${201 + at}_assignsubmission_file/${file}`, content);
    }
    return `Participant ${201 + at},${name},student${at}@example.org,Submitted for grading,,30.00,Yes,"Tuesday, 17 November 2026, 6:12 PM",-,\n`;
  });
  const heading = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n";
  write(`${folder}/worksheet.csv`, heading + rows.join(""));
}
