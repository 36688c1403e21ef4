## JUnit

repair-package = I test cercano le tue classi nel package `{ $package }`, quindi il giudice ha compilato lì { $files }.
repair-no-package = I test cercano le tue classi fuori da ogni package, quindi il giudice ha tolto la riga `package` da { $files }.
