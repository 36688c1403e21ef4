## Che cosa ha trovato la ricerca

hunt-progress = input
hunt-counterexample = controesempio
title-game = la partita:
title-oracle-input = ciò che ha ricevuto l'altra parte:
title-empty-input = l'input è vuoto.
hunt-unsteady = Il tuo programma ha sbagliato su questo input, poi ha risposto bene quando è stato rieseguito. Cerca una variabile senza valore iniziale, o qualcosa di casuale.
hunt-shrunk = È il più piccolo input su cui la ricerca ha trovato un errore (seme { $seed }).
hunt-out-of-time = Il tempo è finito mentre questo input veniva ridotto (seme { $seed }). Un --time più lungo può darne uno più piccolo.
hunt-first-game = È la prima partita in cui il programma sbaglia.
hunt-blocked = La ricerca comincia quando il programma compila.
hunt-nothing =
    { $count ->
        [one] Nessun controesempio in 1 input.
       *[other] Nessun controesempio in { $count } input diversi.
    }
hunt-no-proof = Non è una dimostrazione: un altro --seed o un --time più lungo ne prova altri.
hunt-guesses = tentativi
hunt-games = partite
hunt-all-games = Tutte le { $games } partite sono state giocate bene, in { $guesses } tentativi.
game-length =
    { $count ->
        [one] 1 tentativo
       *[other] { $count } tentativi
    }

## Salvare un controesempio

hunt-saved = Salvato come caso { $case } in { $path }.
hunt-saved-already = Non è stato salvato nulla: il caso { $case } ha già questo input.
hunt-save-bundled = Non è stato salvato nulla: il corso incluso non si può modificare. Per un corso tuo, il caso è questo:
hunt-save-by-hand = Questo è il caso, da aggiungere a mano:
hunt-save-failed = non è stato possibile aggiungere il caso, ed exercise.toml è rimasto com'era:

## Perché la ricerca non si può fare

hunt-random = l'output giusto di { $exercise } è casuale, quindi nessun singolo input può mostrare che un programma sbaglia; usa `judge check`
hunt-no-generator = { $exercise } non ha un generatore, quindi non ci sono input da provare; chi l'ha scritto può aggiungere `generator = {"{"} program = "generator.py" {"}"}` al suo exercise.toml
hunt-scripted = i dialoghi di { $exercise } sono tutti già scritti, quindi non ce ne sono altri da provare; usa `judge check`
hunt-regex = i casi di { $exercise } si aspettano espressioni regolari, che l'output della soluzione di riferimento non può sostituire; usa `judge check`
hunt-no-reference = questa copia del corso non ha la soluzione di riferimento di { $exercise }, quindi non c'è nulla con cui confrontare il tuo programma; usa `judge check`
hunt-not-countable = --exhaustive richiede un oracolo predefinito di cui si possano contare le partite, e questo esercizio ha un generatore; togli l'opzione
hunt-generator-failed = il generatore dell'esercizio è fallito
hunt-exited = è uscito con codice { $code }. { $words }
hunt-over-limit = ha superato un limite di tempo, di memoria o di output
hunt-not-text = il suo output non è testo UTF-8
hunt-reference-unbuilt = la soluzione di riferimento dell'esercizio non compila
hunt-reference-failed = la soluzione di riferimento dell'esercizio è fallita sull'input generato «{ $input }»
hunt-odd-exit = è uscita con codice { $code }, che nessun caso dell'esercizio si aspetta
hunt-missing-tool = questa ricerca ha bisogno di `{ $tool }`, che non è installato o non è nel PATH; installalo e riprova
hunt-cannot-build = non è stato possibile compilare il programma
hunt-cannot-judge = non è stato possibile valutare l'input generato «{ $input }»
