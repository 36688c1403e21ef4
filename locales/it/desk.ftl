## Il banco di correzione

desk-address = Il banco di correzione è su { $address }
desk-running = Stai correggendo come { $marker }. Ogni decisione è salvata subito; Ctrl+C ferma il banco.
desk-no-browser = Non è stato possibile aprire un browser: apri tu quell'indirizzo.
desk-forbidden = Questo non è l'indirizzo del banco. Apri quello che `judge mark` ha stampato all'avvio.

desk-unreachable = Il banco si è fermato, quindi non si può salvare. Riavvia `judge mark` e apri il nuovo indirizzo: questo browser conserva ciò che hai scritto.
desk-too-large = Sono più dei 4 MiB che il banco accetta in una volta.
desk-bad-request = Il banco non riesce a leggere questa richiesta: { $cause }
desk-regraded = La classe è stata rivalutata dopo l'apertura di questa schermata. Chiudi il modulo, premi r e decidi di nuovo.
desk-no-such-student = Quello studente non è più nella classe. Premi r.
desk-no-such-file = Quel file non è nella cartella dei voti. Riesegui `judge grade` per includerlo.
desk-cannot-run = Per rieseguire un programma servono il corso e la sandbox: { $cause }. Se il corso è stato spostato, avvia il banco con `--course DIR`.
desk-edited-a-name = Una riga che hai modificato contiene un nome nascosto (•••). Lasciala com'era, o avvia il banco senza `--anonymous`.
desk-not-a-number = «{ $typed }» non è un numero. Scrivilo come 1,5.
desk-field-is-empty = Compila «{ $field }».
desk-no-time = Indica una data e un'ora.
desk-choose-receiver = { $count } studenti corrispondono a quel nome: scegline uno dall'elenco.
desk-nothing-to-mend = Qui non c'è un programma da riparare. Prima assegna un file a questo esercizio, in «Tutta la consegna».
desk-nothing-edited = La copia è uguale alla consegna. Prima modificala.

desk-screen-mark = Consegne
desk-screen-open = Da decidere
desk-screen-groups = Gruppi
desk-screen-comments = Commenti
desk-screen-history = Storico
desk-screen-publish = Pubblica
desk-anonymous = anonimo
desk-student = Studente { $number }
desk-upload = Consegna { $number }
desk-students = { $count ->
        [one] 1 studente
       *[other] { $count } studenti
    }
desk-and-more = { $count ->
        [one] e un altro
       *[other] e altri { $count }
    }
desk-progress = { $marked } su { $all } corrette
desk-saving = Salvo…
desk-saved = ✓ Salvato
desk-not-saved = ✗ Non salvato
desk-working = Un momento…
desk-undo = Annulla
desk-redo = Ripristina
desk-nothing-to-undo = Non hai decisioni da annullare.
desk-undone-notice = Annullato: { $what }
desk-changed-elsewhere = Qui qualcosa è cambiato: in un'altra scheda, per un altro correttore o per una nuova valutazione.
desk-reload = Aggiorna
desk-close = Chiudi
desk-show-more = Mostra altri
desk-total = Totale
desk-provisional = provvisorio
desk-exercise = Esercizio
desk-file = File
desk-edit = Modifica
desk-remove = Togli

desk-search = Cerca
desk-filter = Quali studenti
desk-filter-all = Tutti
desk-filter-unmarked = Ancora da correggere
desk-filter-open = Con qualcosa da decidere
desk-filter-failing = Con casi non superati
desk-filter-group = Il gruppo scelto
desk-order = Ordine
desk-order-class = Nell'ordine della classe
desk-order-name = Per nome
desk-order-lowest = Prima i punteggi bassi
desk-order-highest = Prima i punteggi alti
desk-left = { $count ->
        [one] ne resta 1
       *[other] ne restano { $count }
    }
desk-nobody-found = Nessuno studente corrisponde.
desk-state-open = ha qualcosa da decidere
desk-state-absent = nessuna consegna
desk-state-marked = corretta
desk-state-unmarked = da correggere

desk-previous = Precedente
desk-next = Successivo
desk-next-unmarked = Prossimo da correggere
desk-done = Fatto
desk-first-in-list = Questo è il primo studente dell'elenco.
desk-last-in-list = Questo è l'ultimo studente dell'elenco.
desk-only-this-left = Resta da correggere solo questa consegna.
desk-none-left-in-list = In questo elenco non resta nulla da correggere.
desk-none-left = Tutte le consegne sono corrette. Guarda cosa resta da decidere (Maiusc+O) e pubblica (Maiusc+P).
desk-rubric-first = Prima completa la griglia.
desk-for-team = Decidi anche per il resto del team:
desk-whole-upload = Tutta la consegna
desk-role-not-judged = non valutato
desk-role-late = in ritardo
desk-unmatched = senza esercizio
desk-no-upload = Non è stato consegnato nulla.
desk-empty-file = Questo file è vuoto.
desk-cannot-show = Il banco non può mostrare questo tipo di file.
desk-pdf-has-keys = I tasti vanno al PDF finché il puntatore non ne esce
desk-download = Scaricalo
desk-lines-left-out = { $count ->
        [one] Un'altra riga non è mostrata.
       *[other] Altre { $count } righe non sono mostrate.
    }
desk-rubric = Griglia
desk-rubric-keys = digita i punti
desk-other-points = Altri punti, o una nota
desk-criterion-lead = Lo studente vede il motivo. Lascia vuoti i punti per toglierli.
desk-from-overrides = Da overrides.csv
desk-results = Risultati
desk-sum = Il conto
desk-related-failure = Lo stesso errore di
desk-related-fix = La stessa riparazione di
desk-related-identical = ! Gli stessi file di
desk-related-alike = ! Uguale, tranne nomi, commenti e impaginazione, a

desk-save = Salva
desk-cancel = Chiudi
desk-discard = Scarta
desk-preview = Anteprima
desk-draft = bozza
desk-draft-restored = L'hai scritto prima, e non è ancora salvato.
desk-marks-move = { $count ->
        [one] Cambia 1 voto
       *[other] Cambiano { $count } voti
    }
desk-spared = Non cambiano, perché per loro è stato deciso altro; modificalo dalla loro schermata:
desk-all-spared = Per ognuno di questi studenti c'è già una decisione su questo. Modificala dalla loro schermata.
desk-reason = Motivo
desk-points = Punti
desk-points-of = Punti, su { $most }
desk-set-points = Fissa i punti
desk-set-total = Fissa il totale
desk-set-points-title = Fissa i punti: { $title }
desk-set-points-lead = Questi punti sostituiscono tutto il conto, ritardo compreso, e vogliono un motivo. Lasciali vuoti per tornare al conto.

desk-comment = Commento
desk-comment-on-line = Commenta la riga
desk-comment-at = Commento alla riga { $line }
desk-adjust = Commenta
desk-adjust-title = Commenta l'intera consegna
desk-effect = Effetto
desk-deduct = − togli
desk-add = + aggiungi
desk-saved-comments = Commenti già dati
desk-reuse-comment = Oppure riusa uno di questi (↓)
desk-edit-comment = Modifica questo commento ovunque
desk-edit-comment-lead = Modifica una volta il testo o i punti di un commento, e ogni voto che lo contiene si adegua.
desk-no-comments = Ancora nessun commento. In una consegna premi c su una riga: il commento comparirà qui, pronto da riusare.
desk-uses = { $count ->
        [one] dato una volta
       *[other] dato { $count } volte
    }

desk-mend = Ripara e riesegui
desk-mended = Riparato
desk-mend-lead = La consegna resta com'è. Lo studente riceve il punteggio della copia meno la detrazione, e vede la modifica e il motivo.
desk-mend-copy = Una copia del programma
desk-mend-reason = Motivo, per lo studente
desk-deduction = Detrazione
desk-run-cases = Esegui i casi
desk-mend-score = Il programma riparato ottiene { $score }
desk-mend-cost = Meno { $deduction }: { $reason }
desk-mend-not-run = Il programma riparato non è ancora stato eseguito su questa macchina.
desk-fix-found = C'è una riparazione
desk-fix-gains = { $count ->
        [one] Così supera 1 caso in più.
       *[other] Così supera { $count } casi in più.
    }
desk-accept-fix = Accetta la modifica
desk-accept-fix-for-all = Accetta per tutti

desk-open-lead = Ciò che il giudice non può decidere da solo. Ogni scelta mostra il voto che darebbe prima di essere salvata.
desk-nothing-open = Non resta nulla da decidere.
desk-left-to-mark = { $count ->
        [one] Resta 1 consegna da correggere.
       *[other] Restano { $count } consegne da correggere.
    }
desk-holds-mark = blocca il voto
desk-kind-conflict = Decisioni in conflitto
desk-kind-fault = Un guasto del giudice
desk-kind-not-run = Non ancora eseguito
desk-kind-changed-upload = Una nuova consegna dopo la correzione
desk-kind-owner = Di chi è la consegna?
desk-kind-unmatched = Un file senza esercizio
desk-kind-program = Quale programma conta?
desk-kind-deadline = Quale scadenza vale?
desk-kind-late = In ritardo
desk-kind-held = In attesa di una tua decisione
desk-kind-rubric = La griglia non è compilata
desk-strays = Consegne di nessuno
desk-strays-hidden = Non si possono mostrare senza nomi. Avvia il banco senza `--anonymous` per assegnarle.
desk-about-class = Sulla classe e sulla cartella
desk-deadline-was = La scadenza era { $time }.
desk-extend = Concedi una proroga
desk-new-deadline = Nuova scadenza (UTC{ $zone })
desk-assign-upload = Assegna la consegna a uno studente
desk-receiver = Lo studente che l'ha svolta
desk-assign-file = Assegna…
desk-assign-file-title = Per quale esercizio è { $file }?
desk-no-exercise = Nessuno

desk-same-failure = Stesso errore
desk-same-failure-lead = Gli studenti secondo il primo caso che non superano, e come. L'esempio è del primo studente.
desk-same-failure-none = Nessun programma fallisce un caso.
desk-same-fix = Stessa riparazione
desk-same-fix-lead = Programmi che la stessa piccola modifica ripara.
desk-same-fix-none = Non ne risulta nessuna. Le cerca `judge grade --locate`.
desk-copies = Copie
desk-copies-lead = I programmi brevi possono somigliarsi per caso: leggili prima di concludere.
desk-copies-found = { $count ->
        [one] 1 gruppo di consegne è uguale, o quasi.
       *[other] { $count } gruppi di consegne sono uguali, o quasi.
    }
desk-copies-none = Non ci sono due consegne uguali.
desk-group-identical = gli stessi file
desk-group-alike = tranne nomi, commenti e impaginazione
desk-group-comment = Commenta tutti
desk-group-comment-title = { $count ->
        [one] Un commento per 1 studente
       *[other] Un commento per { $count } studenti
    }
desk-go-through = Scorrili
desk-side-by-side = Affianca
desk-compare-lead = ≠ indica una riga che l'altro non ha, a parte gli spazi.
desk-left-student = Studente a sinistra
desk-right-student = Studente a destra
desk-open-submission = Apri la consegna

desk-history-lead = Le decisioni di tutti i correttori, dalla più recente. Si può annullare anche un annullamento.
desk-no-history = Non è ancora stato deciso nulla.
desk-decision-replaced = sostituita
desk-decision-undone = annullata
desk-publish-lead = Riscrive il registro, le pagine di feedback e il rapporto con tutte le decisioni. Non invia nulla, e puoi pubblicare di nuovo. Il feedback è scritto in italiano; per l'inglese, avvia il banco con `--locale en`.
desk-publish = Pubblica
desk-final-marks = Voti definitivi
desk-provisional-marks = Non definitivi
desk-unmarked-submissions = Da correggere
desk-open-matters = Da decidere
desk-kept-out = { $count ->
        [one] 1 voto non è definitivo, e resta fuori dal registro.
       *[other] { $count } voti non sono definitivi, e restano fuori dal registro.
    }
desk-has-unpublished = Alcune decisioni non sono ancora pubblicate.
desk-all-published = I file contengono tutte le decisioni.
desk-published = { $count ->
        [one] ✓ Pubblicato. È cambiato 1 voto.
       *[other] ✓ Pubblicato. Sono cambiati { $count } voti.
    }
desk-published-in = I file sono in

desk-keys = Tasti
desk-keys-moving = Spostarsi
desk-keys-marking = Correggere
desk-keys-screens = Schermate (maiuscole con Maiusc)
desk-keys-forms = In un modulo
desk-help-done = Fatto; passa al prossimo da correggere
desk-help-exercise = Esercizio successivo
desk-help-file = File successivo
desk-help-line = Scegli una riga, o scorri un PDF
desk-help-digit = Altrettanti punti al criterio
desk-help-half = Metà dei suoi punti; tutti
desk-help-criterion = Criterio successivo e precedente
desk-help-undo = Annulla la tua ultima decisione
desk-help-enter = Anteprima, o salva
desk-help-new-line = Vai a capo
desk-help-run = Come Invio, dall'editor
desk-help-reuse = Scegli un commento già dato
desk-help-escape = Chiudi, conservando ciò che hai scritto
