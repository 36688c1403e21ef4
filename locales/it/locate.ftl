## `judge locate`

locate-place = { $file }, riga { $line }
locate-look-at = { $kind ->
    [print-text] Confronta il testo stampato da questa riga con l'output atteso, lettera per lettera.
    [print-spacing] Guarda gli spazi e gli a capo stampati da questa riga.
    [print-format] Guarda come questa riga formatta un valore: larghezza, decimali o tipo.
    [print-added] Vicino a questa riga va stampato qualcos'altro.
    [print-removed] Questa riga stampa qualcosa che non è richiesto.
    [reading] Guarda come questa riga legge l'input.
    [comparison] Guarda il confronto in questa riga.
    [condition] Guarda la condizione in questa riga: quando deve essere vera?
    [operator] Guarda gli operatori in questa riga.
    [off-by-one] Un valore in questa riga è sbagliato di uno.
    [constant] Guarda le costanti in questa riga.
    [variable] Controlla che questa riga usi i valori che intendi.
    [function] Controlla che questa riga chiami la funzione che intendi.
    [swap] Guarda l'ordine degli elementi in questa riga.
    [initialiser] Qui una variabile non parte dal valore giusto.
    [address] Controlla se in questa riga serve un valore o il suo indirizzo.
    [break] Controlla da dove deve proseguire il programma dopo questa riga.
    [type] Guarda i tipi dei valori in questa riga.
    [size] Controlla che qui ci sia posto per tutto ciò che va memorizzato.
    [braces] Controlla quali istruzioni fanno parte di questo blocco.
    [semicolon] Guarda i punti e virgola in questa riga.
    [return] Guarda che cosa viene restituito qui.
    [statement-removed] Controlla se questa riga deve esserci.
    [statement-added] Vicino a questa riga manca un passaggio.
    [statement-moved] Controlla se questa riga è al posto giusto.
    [declaration] Guarda che cosa viene dichiarato, incluso o importato qui.
    [dialect] Le opzioni di compilazione del corso richiedono una modifica qui.
   *[syntax] Guarda l'ortografia e la punteggiatura di questa riga.
}
locate-kind = { $kind ->
    [print-text] il testo di una stampa
    [print-spacing] la spaziatura di una stampa
    [print-format] il formato di una stampa
    [print-added] una stampa mancante
    [print-removed] una stampa di troppo
    [reading] la lettura dell'input
    [comparison] un confronto
    [condition] una condizione
    [operator] un operatore
    [off-by-one] un errore di uno
    [constant] una costante
    [variable] una variabile sbagliata
    [function] una funzione sbagliata
    [swap] due elementi scambiati
    [initialiser] un valore iniziale
    [address] un valore al posto di un indirizzo, o viceversa
    [break] un break o un continue
    [type] un tipo o un cast
    [size] la dimensione di un array
    [braces] l'estensione di un blocco
    [semicolon] un punto e virgola di troppo
    [return] il valore restituito
    [statement-removed] un'istruzione di troppo
    [statement-added] un'istruzione mancante
    [statement-moved] un'istruzione fuori posto
    [declaration] una dichiarazione
    [dialect] le opzioni del corso
   *[syntax] un errore di sintassi
}
locate-passes-without-flags = Senza le opzioni del corso ({ $flags }), questo programma si compila e supera tutti i casi.
locate-builds-without-flags = Senza le opzioni del corso ({ $flags }), questo programma si compila, ma non supera tutti i casi.
locate-progress = modifiche provate:
locate-found = { $count ->
    [one] Cambiando una riga, tutti i casi vengono superati.
   *[other] Cambiando { $count } righe, tutti i casi vengono superati.
}
locate-already-passes = Tutti i casi sono superati: non c'è niente da cercare.
locate-no-fix = Nessuna piccola modifica fa superare tutti i casi, quindi non viene indicata nessuna riga. Parti dal primo errore qui sopra.
locate-out-of-time = Nessuna correzione trovata in { $time }, quindi non viene indicata nessuna riga. Con un `--time` più lungo si provano più modifiche.
locate-not-searchable = Non viene indicata nessuna riga: la ricerca richiede sorgenti in C, C++, Java o Python.
locate-off = Questo corso ha disattivato `judge locate` per { $exercise }. Usa `judge check`.
locate-suggestion = Per cercare la riga sbagliata:
