## JUnit

repair-package = The tests look for your classes in the package `{ $package }`, so the judge built { $files } there.
repair-no-package = The tests look for your classes outside any package, so the judge left out the `package` line of { $files }.
