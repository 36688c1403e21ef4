## Il rapporto della classe

report-title = Rapporto della classe
report-marks = { $count ->
        [one] 1 studente
       *[other] { $count } studenti
    }
report-mean = Media
report-median = Mediana
report-full-marks = Voto pieno
report-flagged = Segnalati
report-distribution = Studenti per fascia di voto
report-failures = Stesso errore
report-failures-lead = Gli studenti secondo il primo caso che non superano, e come. L'esempio è del primo studente.
report-compiler-said = `{ $error }`
report-no-failures = Nessun programma ha fallito un caso.
report-attention = Da controllare
report-attention-lead = Ciò che il giudice non può decidere da solo.
report-no-attention = Nessuna segnalazione.
report-cases = Casi superati
report-built = { $count ->
        [one] 1 programma compila
       *[other] { $count } programmi compilano
    }
report-hidden = (nascosto)
report-hard = quasi nessuno
report-students = Studenti
report-search = Cerca
report-name = Nome
report-id = Id
report-show-more = Mostra altri
report-more = … e altri { $count }
