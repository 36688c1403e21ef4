## Le diagnosi: che cosa cambiare

advice-spaces = { besides }Cambiano solo gli spazi (mostrati come ·). Stampa esattamente quelli che mostra il testo.
besides = { $besides ->
        [prompts] Togli le richieste di input, o stampale su stderr. Poi resta una sola svista.{" "}
       *[other] {""}
    }
white-space = { $unit ->
        [tab] { $count ->
            [one] una tabulazione (`\t`)
           *[other] { $count } tabulazioni (`\t`)
        }
       *[space] { $count ->
            [one] uno spazio
           *[other] { $count } spazi
        }
    }
advice-final-newline = { besides }Chiudi l'ultima riga con `\n`.
advice-no-final-newline = { besides }Non stampare `\n` dopo l'ultima riga.
advice-blank-start = { besides }Il tuo output comincia con una riga vuota di troppo. Togli lo `\n` iniziale.
advice-blank-start-wanted = { besides }L'output deve cominciare con una riga vuota. Stampa prima uno `\n`.
advice-break-wanted = { besides }Alla riga { $line }, vai a capo dopo «{ $before }»: lì stampa `\n`.
advice-break-unwanted = { besides }La riga { $line } deve continuare dopo «{ $before }»: lì non stampare `\n`.
advice-blank-unwanted = { besides }Dopo la riga { $line } c'è una riga vuota di troppo. Lì stampa uno `\n` in meno.
advice-blank-wanted = { besides }Dopo la riga { $line } manca una riga vuota. Lì stampa uno `\n` in più.
advice-space = { besides }Alla riga { $line }, stampa esattamente { white-space } tra «{ $before }» e «{ $after }».
advice-space-unwanted = { besides }Alla riga { $line }, non stampare nulla tra «{ $before }» e «{ $after }».
advice-indent = { besides }Comincia la riga { $line } con esattamente { white-space }.
advice-indent-unwanted = { besides }Non stampare { $unit ->
        [tab] tabulazioni
       *[space] spazi
    } all'inizio della riga { $line }.
advice-trailing = { besides }Chiudi la riga { $line } con esattamente { white-space }.
advice-trailing-unwanted = { besides }Non stampare { $unit ->
        [tab] tabulazioni
       *[space] spazi
    } alla fine della riga { $line }.
advice-carriage-return = { besides }Nella riga { $line } c'è un `\r`. Chiudi le righe con il solo `\n`.
advice-character = { besides }Stampa «{ $expected }» ({ $expected_code }), non «{ $got }» ({ $got_code }). Si somigliano, ma { $code } è { lookalike }.
advice-character-unwanted = { besides }Il tuo output contiene { $code }, { lookalike }. Riscrivi quel testo, per toglierlo.
advice-encoding = { besides }Le lettere sono giuste, ma il tuo programma non le stampa in UTF-8. Salva il file sorgente in UTF-8.
advice-wording = { besides }Cambiano solo punteggiatura e maiuscole: stampa «{ $expected }», non «{ $got }».
advice-case-and-spaces = { besides }Cambiano solo maiuscole e spazi bianchi: stampa «{ $expected }», non «{ $got }».
advice-cut-line = L'output è giusto fin dove arriva, ma si ferma nella riga { $line }, prima di «{ $rest }».
advice-extra-and-slip = Stampa solo ciò che è richiesto, senza «{ $extra }»; e stampa «{ $expected }», non «{ $got }».
advice-unread-replies = Il tuo programma continua a stampare, e non legge le risposte. Leggi ogni risposta prima di stampare ancora.
advice-more-stack = Con uno stack più grande il tuo programma passa. Rendi `static` o globali gli array locali grandi, e trasforma in un ciclo una ricorsione profonda.
advice-letter-case = { besides }Cambiano solo maiuscole e minuscole: stampa «{ $expected }», non «{ $got }».
advice-number-format = { besides }I numeri sono giusti, ma scritti in un altro modo: stampa «{ $expected }», non «{ $got }».
advice-rounding = { besides }I numeri sono quasi giusti: stampa «{ $expected }», non «{ $got }». Controlla i decimali, l'arrotondamento e le divisioni tra interi.
advice-prompt = La risposta è giusta, ma il tuo programma stampa anche richieste di input o altri messaggi. Toglili, o stampali su stderr.
advice-line-order = { besides }Le righe sono giuste, ma in un altro ordine.
advice-truncated = L'output è giusto fin dove arriva, ma si ferma alla riga { $line } di { $total }. Controlla che cosa dovrebbe stampare la riga successiva.
advice-extra-output = La risposta c'è, ma con altro testo intorno, come «{ $got }». Stampa solo ciò che è richiesto; per il resto c'è stderr.
advice-no-output = Il tuo programma non ha stampato nessuna risposta. Controlla che arrivi alla stampa, e che stampi su stdout.
advice-stray-eof = { besides }Il tuo programma stampa il segnale di fine file come se fosse un carattere. Controlla EOF prima di stampare.
advice-stray-nul = { besides }Il tuo programma stampa lo `\0` che chiude una stringa. Fermati un carattere prima.
advice-stray-backspace = { besides }Il tuo programma stampa `\b` per cancellare un carattere, ma così lo nasconde solo sullo schermo. Non stampare affatto quel carattere.
advice-punctuation = { besides }Cambia solo la punteggiatura: stampa «{ $expected }», non «{ $got }».
advice-endless-loop = Il tuo programma continua a stampare «{ $text }». Controlla come finisce quel ciclo, soprattutto quando finisce l'input.
advice-end-of-input = Il tuo programma passa se l'input finisce con un a capo, e questo input non lo fa. Fermati anche alla fine dell'input, non solo all'a capo.
advice-unflushed = Il tuo programma ha stampato, ma il testo è ancora nel buffer. Svuotalo prima di leggere: fflush(stdout) in C, flush() in Java e Rust, flush=True in Python.
advice-reads-too-much = Il tuo programma legge dopo che l'input è finito. Leggi solo ciò che il testo prevede.
advice-reads-ahead = Il tuo programma aspetta più input di quello che ha ricevuto, e prosegue appena ne arriva altro. Leggi solo il dovuto; in C, uno spazio o uno `\n` alla fine del formato di scanf la fa aspettare.
advice-two-readers = Il tuo programma funziona da tastiera, ma non quando l'input arriva tutto insieme: un lettore lo prende tutto. Crea un solo Scanner su System.in, e usa sempre quello.
advice-exit-code = È sbagliato solo il codice di uscita. Quando va tutto bene, chiudi `main` con `return 0`, e non chiamare exit con un altro numero.
advice-exit-error = È sbagliato solo il codice di uscita. Con questo input il tuo programma deve terminare con un codice diverso da 0, per segnalare l'errore.
advice-uninitialised = Il tuo programma legge una variabile prima di darle un valore, quindi il risultato dipende dal caso. Il giudice non ha trovato quale: controlla i puntatori, le struct e ciò che le funzioni restituiscono.
advice-dialect = Il tuo codice compila con le solite opzioni, ma non con quelle di questo corso: { $flags }. Usale anche tu, e correggi l'errore qui sotto.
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
        [stack] Controlla che la ricorsione arrivi al caso base, e senza troppe chiamate.
        [large-frame] Un array locale è troppo grande per lo stack. Rendilo `static` o globale.
        [bounds] Un indice è fuori dal suo array: l'ultimo elemento è alla lunghezza meno 1.
        [null] Lì un puntatore o un riferimento è nullo.
        [zero] Lì un divisore è zero.
        [pointer] Lì un puntatore non è valido: non ha mai ricevuto un valore, o punta fuori dalla sua memoria.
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

## Solo le cartelle di valutazione della versione 0.1 contengono questi

advice-line-ends = Cambiano solo gli spazi bianchi a fine riga o a fine output, e qui conta ogni byte.
advice-blank-lines = Cambiano solo le righe vuote. Stampa esattamente quelle che mostra il testo.
advice-line-breaks = Il testo è giusto, ma va a capo in altri punti. Controlla dove stampi l'a capo.
