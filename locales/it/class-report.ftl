## Il rapporto della classe

report-title = Rapporto della classe
report-marks = { $count ->
        [one] 1 studente
       *[other] { $count } studenti
    }
report-mean = Media
report-median = Mediana
report-full-marks = Voto pieno
report-flagged = Da controllare
report-distribution = Studenti per fascia di voto
report-failures = Stesso errore
report-failures-lead = Tutti quelli che non superano un caso, secondo il modo. Ogni esempio è del primo studente.
report-compiler-said = `{ $error }`
report-no-failures = Nessun programma ha fallito un caso.
report-attention = Da controllare
report-attention-lead = Ciò che il giudice non può decidere da solo.
report-no-attention = Non resta nulla da decidere.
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
report-fail-earlier = Non superano anche un caso precedente:
report-fixes = Stessa correzione
report-fixes-lead = La modifica più piccola dopo la quale un programma supera tutti i casi. Non cambia alcun voto; è sulla pagina dello studente.
report-one-edit = a una modifica dal punteggio pieno
report-without-flags = superano tutti i casi senza le opzioni di compilazione del corso
report-record = Per memoria
report-record-lead = Già deciso, dalle regole del corso o da te.
report-provisional = provvisorio
report-provisional-count = { $count ->
        [one] 1 voto è provvisorio (a righe) e non è in queste cifre.
       *[other] { $count } voti sono provvisori (a righe) e non sono in queste cifre.
    }

## Che cosa fare per ogni tipo di questione aperta

action-fault = Rimuovi la causa e valuta di nuovo: viene eseguito solo ciò che manca.
action-held = Fai ciò che dice ogni riga, oppure decidi nella coda di `judge mark`.
action-unread = Chiedi di nuovo la consegna, oppure fissa i punti con `judge mark`.
action-unmatched = Con `judge mark` guarda la consegna, e assegna i suoi file a un esercizio o a uno studente.
action-chosen = Con `judge mark` scegli il programma giusto.
action-hard-case = Se il caso o il testo è sbagliato, correggilo e valuta di nuovo. Viene eseguito solo quel caso.
action-no-points = Una sola svista può costare tutti i punti. Valuta con `--locate` per trovarla, poi correggila e riesegui con `judge mark`; oppure lascia il voto com'è.
action-missing-library = Se gli studenti possono usarlo, installalo e valuta di nuovo. Altrimenti lascia il voto com'è, o correggi il programma con `judge mark`.
action-identical = Apri un nome per confrontare i programmi affiancati. Nessun voto cambia per questo.
action-roster = Correggi l'elenco degli studenti e valuta di nuovo.
action-gradebook = Controlla queste righe sulla piattaforma, e inserisci a mano i voti che il file non può portare.
action-late = Controlla la scadenza e gli orari prima di caricare i voti.
action-unscored = Compila la griglia con `judge mark`.
