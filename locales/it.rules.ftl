## Scelta e riordino di una consegna

too-much-source = I file sorgente superano in tutto il massimo di { $most } MiB.
repair-left-out = Il programma non compila con { $files }, che non gli serve: è stato compilato senza.
repair-other-main = { $file } ha un proprio `main`, che è stato messo da parte.
