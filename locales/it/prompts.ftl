prompts-ignored = presi per richieste di input, e non confrontati: { $lines }
hold-dropped-lines = Il programma passa solo perché delle righe che stampa dopo le risposte, come `{ $line }`, sono state prese per richieste di input. Potrebbero essere seconde risposte. Leggilo, e assegna i punti dell'esercizio con `judge mark`.
hold-dropped-lines-hidden = Il programma supera dei casi nascosti solo perché delle righe che stampa dopo le risposte sono state prese per richieste di input. Potrebbero essere seconde risposte. Leggilo, e assegna i punti dell'esercizio con `judge mark`.
