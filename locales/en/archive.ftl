## Folders and archives

archive-link = { $name } was left out: it is a link. Hand in the file itself.
archive-special = { $name } was left out: it is neither a file nor a folder.
archive-outside = { $name } was left out: its path leads outside the archive.
archive-bad-name = { $name } was left out: its name is empty, too long or not valid.
archive-name-taken = { $name } was left out: another file or folder has that name.
archive-large-file = { $name } was left out: it is larger than { $limit } MiB.
archive-encrypted = { $name } cannot be opened: it is protected by a password.
archive-unsupported = { $name } cannot be opened: it is a { $kind } archive. Use zip, tar.gz or 7z.
archive-not-one = { $name } cannot be opened: it is not a zip, tar, tar.gz or 7z archive.
archive-absent = { $name } cannot be read: there is no such file or folder; check its name, and which folder you are in
archive-damaged = { $name } cannot be read: the archive is damaged, or only a part of it arrived.
archive-unreadable = { $name } cannot be read: { $cause }
archive-too-deep = { $name } was left out: archives are opened only { $limit } deep.
archive-over-limits = { $name } was left out: with it, the submission has more than { $count } files or { $size } MiB.
archive-too-large = The files come to more than { $limit } MiB.
archive-too-many = There are more than { $limit } files.
archive-more-skipped = { $count } more entries were left out.
archive-no-room = { $name } cannot be unpacked in the temporary folder (TMPDIR): { $cause }
