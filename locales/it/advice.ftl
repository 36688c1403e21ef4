## Le diagnosi: che cosa cambiare

advice-line-ends = Cambiano solo gli spazi bianchi a fine riga o a fine output, e qui conta ogni byte.
advice-blank-lines = Cambiano solo le righe vuote. Stampa esattamente quelle che mostra il testo.
advice-spaces = Cambiano solo gli spazi (mostrati come ·). Stampa esattamente quelli che mostra il testo.
advice-line-breaks = Il testo è giusto, ma va a capo in altri punti. Controlla dove stampi l'a capo.
advice-letter-case = Cambiano solo maiuscole e minuscole: stampa «{ $expected }», non «{ $got }».
advice-number-format = I numeri sono giusti, ma scritti in un altro modo: stampa «{ $expected }», non «{ $got }».
advice-rounding = I numeri sono quasi giusti: stampa «{ $expected }», non «{ $got }». Controlla i decimali, l'arrotondamento e le divisioni tra interi.
advice-prompt = La risposta è giusta, ma il tuo programma stampa anche richieste di input o altri messaggi. Toglili, o stampali su stderr.
advice-line-order = Le righe sono giuste, ma in un altro ordine.
advice-truncated = L'output è giusto fin dove arriva, ma si ferma alla riga { $line } di { $total }. Controlla dove finisce il tuo ciclo.
advice-extra-output = La risposta c'è, ma con altro testo intorno, come «{ $got }». Stampa solo ciò che è richiesto; per il resto c'è stderr.
advice-no-output = Il tuo programma non ha stampato nessuna risposta. Controlla che arrivi alla stampa, e che stampi su stdout.
advice-stray-eof = Il tuo programma stampa il segnale di fine file come se fosse un carattere. Controlla EOF prima di stampare.
advice-stray-nul = Il tuo programma stampa lo `\0` che chiude una stringa. Fermati un carattere prima.
advice-stray-backspace = Il tuo programma stampa `\b` per cancellare un carattere, ma così lo nasconde solo sullo schermo. Non stampare affatto quel carattere.
advice-punctuation = Cambia solo la punteggiatura: stampa «{ $expected }», non «{ $got }».
advice-endless-loop = Il tuo programma continua a stampare «{ $text }». Controlla come finisce quel ciclo, soprattutto quando finisce l'input.
advice-end-of-input = Il tuo programma passa se l'input finisce con un a capo, e questo input non lo fa. Fermati anche alla fine dell'input, non solo all'a capo.
advice-unflushed = Il tuo programma ha stampato, ma il testo è ancora nel buffer. Svuotalo prima di leggere: fflush(stdout) in C, flush() in Java e Rust, flush=True in Python.
advice-reads-too-much = Il tuo programma legge dopo che l'input è finito. Leggi solo ciò che il testo prevede.
advice-reads-ahead = Il tuo programma aspetta più input di quello che ha ricevuto, e prosegue appena ne arriva altro. Leggi solo il dovuto; in C, uno spazio o uno `\n` alla fine del formato di scanf la fa aspettare.
advice-two-readers = Il tuo programma funziona da tastiera, ma non quando l'input arriva tutto insieme: un lettore lo prende tutto. Crea un solo Scanner su System.in, e usa sempre quello.
advice-exit-code = È sbagliato solo il codice di uscita. Quando va tutto bene, chiudi `main` con `return 0`, e non chiamare exit con un altro numero.
advice-exit-error = È sbagliato solo il codice di uscita. Con questo input il tuo programma deve terminare con un codice diverso da 0, per segnalare l'errore.
advice-uninitialised = Il tuo programma legge una variabile prima di darle un valore, quindi il risultato dipende dal caso. Inizializza ogni somma, contatore e array.
advice-dialect = Il tuo codice è valido, ma non con le opzioni di compilazione di questo corso: { $flags }. Usale anche tu, e correggi l'errore qui sopra.
advice-crash-unknown = Il giudice non ha trovato la riga. Controlla gli indici degli array, i puntatori e la & in ogni scanf.
advice-crash-at = { crash-event } in { $file }, riga { $line }: { $cause }. { crash-kind }
advice-crash = { crash-event }: { $cause }. { crash-kind }
crash-event = { $kind ->
        [leak] Perde memoria
       *[other] Si è interrotto
    }
crash-kind = { $kind ->
        [leak] La memoria allocata lì non viene mai liberata.
        [freed] Quella memoria era già stata liberata, o è di una funzione già terminata.
        [double-free] Quella memoria era già stata liberata.
        [stack] Controlla che la ricorsione arrivi al caso base.
        [bounds] Un indice è fuori dal suo array: l'ultimo elemento è alla lunghezza meno 1.
        [null] Lì un puntatore o un riferimento è nullo.
        [zero] Lì un divisore è zero.
        [pointer] Lì un puntatore non è valido; controlla anche la & in ogni scanf.
        [not-a-number] Ciò che viene letto come numero non lo è. Controlla nel testo com'è fatto l'input.
       *[other] Prova quell'input a mano, e guarda i valori in quel punto.
    }
advice-no-source = Consegna il codice sorgente, in un file che finisca con una di queste estensioni: { $endings }
advice-several-programs = Consegna un solo programma, o dai al suo file il nome dell'esercizio.
advice-language = Scrivi la soluzione in { $required }.
advice-required-file = Consegna { $files }, esattamente con quel nome.
advice-forbidden = Scrivi tu quella parte, senza { $used }.
advice-warnings = Correggi ciò che ogni avviso indica.
advice-no-main = Aggiungi la funzione `main`, o controlla come ne hai scritto il nome.
advice-missing-function = Aggiungi ciò che manca, scritto esattamente così.
advice-wrong-signature = Usa esattamente i parametri, il risultato e i modificatori richiesti.
advice-use-return = La tua funzione stampa il risultato, e non lo restituisce. Usa `return` al posto della stampa.
