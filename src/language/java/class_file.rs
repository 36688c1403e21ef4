//! The names in a Java class file's constant pool (JVM specification, section 4.4).

enum Constant {
    Text(String),
    Class(usize),
    Member { class: usize, name_and_type: usize },
    NameAndType(usize),
    Other,
}

pub struct ClassFile {
    pub name: String,
    /// The classes that it refers to, each with the member that it uses, if any.
    pub uses: Vec<(String, Option<String>)>,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self) -> Option<usize> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?).into())
    }
}

pub fn read(bytes: &[u8]) -> Option<ClassFile> {
    let mut reader = Reader(bytes.get(8..)?);
    let count = reader.number()?;
    let mut pool = vec![Constant::Other];
    while pool.len() < count {
        let tag = reader.take(1)?[0];
        pool.push(match tag {
            1 => {
                let length = reader.number()?;
                Constant::Text(String::from_utf8_lossy(reader.take(length)?).replace('/', "."))
            }
            7 => Constant::Class(reader.number()?),
            9..=11 => Constant::Member {
                class: reader.number()?,
                name_and_type: reader.number()?,
            },
            12 => Constant::NameAndType((reader.number()?, reader.number()?).0),
            8 | 16 | 19 | 20 => reader.take(2).map(|_| Constant::Other)?,
            15 => reader.take(3).map(|_| Constant::Other)?,
            3 | 4 | 17 | 18 => reader.take(4).map(|_| Constant::Other)?,
            5 | 6 => reader.take(8).map(|_| Constant::Other)?,
            _ => return None,
        });
        if matches!(tag, 5 | 6) {
            pool.push(Constant::Other);
        }
    }
    let name = |at: usize| match pool.get(at)? {
        Constant::Class(at) | Constant::NameAndType(at) => match pool.get(*at)? {
            Constant::Text(text) => Some(text.clone()),
            _ => None,
        },
        _ => None,
    };
    let uses = pool
        .iter()
        .enumerate()
        .filter_map(|(at, constant)| match *constant {
            Constant::Class(_) => Some((name(at)?, None)),
            Constant::Member {
                class,
                name_and_type,
            } => Some((name(class)?, name(name_and_type))),
            _ => None,
        });
    let (_access, this) = (reader.number()?, reader.number()?);
    Some(ClassFile {
        name: name(this)?,
        uses: uses.collect(),
    })
}
