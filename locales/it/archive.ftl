## Cartelle e archivi

archive-link = { $name } è stato escluso: è un collegamento. Consegna il file vero e proprio.
archive-special = { $name } è stato escluso: non è né un file né una cartella.
archive-outside = { $name } è stato escluso: il suo percorso porta fuori dall'archivio.
archive-bad-name = { $name } è stato escluso: il suo nome è vuoto, troppo lungo o non valido.
archive-name-taken = { $name } è stato escluso: un altro file o un'altra cartella ha lo stesso nome.
archive-large-file = { $name } è stato escluso: supera i { $limit } MiB.
archive-encrypted = Impossibile aprire { $name }: è protetto da una password.
archive-unsupported = Impossibile aprire { $name }: è un archivio { $kind }. Usa zip, tar.gz o 7z.
archive-not-one = Impossibile aprire { $name }: non è un archivio zip, tar, tar.gz o 7z.
archive-absent = impossibile leggere { $name }: non esiste; controlla il nome, e in quale cartella ti trovi
archive-damaged = Impossibile leggere { $name }: l'archivio è danneggiato, o ne è arrivata solo una parte.
archive-unreadable = Impossibile leggere { $name }: { $cause }
archive-too-deep = { $name } è stato escluso: gli archivi si aprono solo fino a { $limit } livelli.
archive-over-limits = { $name } è stato escluso: con esso la consegna supera i { $count } file o i { $size } MiB.
archive-too-large = I file superano in tutto i { $limit } MiB.
archive-too-many = Ci sono più di { $limit } file.
archive-more-skipped = Sono stati esclusi altri { $count } elementi.
archive-no-room = Impossibile estrarre { $name } nella cartella temporanea (TMPDIR): { $cause }
