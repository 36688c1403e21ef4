## Il resoconto

verdict = { $verdict ->
        [accepted] accettato
        [wrong-answer] risposta errata
        [runtime-error] errore di esecuzione
        [time-limit] tempo scaduto
        [memory-limit] memoria esaurita
        [output-limit] troppo output
        [stalled] stallo
        [compile-error] errore di compilazione
        [missing] consegna mancante
       *[judge-error] errore del giudice
    }
this-folder = questa cartella
course-bundled = il corso incluso
course-at = il corso in { $path }
isolation = isolamento { $level }
points = { $score }/{ $most } punti
no-score = nessun punteggio, perché il guasto non è nel tuo programma
cases-passed = { $passed }/{ $count } { $count ->
        [one] caso
       *[other] casi
    }
case-count = { $count } { $count ->
        [one] caso
       *[other] casi
    }
point-count = { $points } punti
ungrouped = casi
group-hidden = nascosto
group-all-or-nothing = tutto o niente
all-cases = tutti i casi
case-and-others = { $case } e { $count ->
        [one] un altro
       *[other] altri { $count }
    }
more-failures = e ancora { $count }: { $names }
hidden-case = Questo caso è nascosto.
reading = Valutato secondo l'interpretazione più favorevole al tuo programma: { $name }.
reading-listed = Interpretazione { $name }: { $description }
assignment = Compito { $name }: { $exercises }
list-next = `judge show NOME` stampa un testo, e `judge check NOME FILE` valuta il tuo programma.
warnings = Il compilatore ha dato { $count ->
        [one] un avviso, che spesso indica un errore:
       *[other] { $count } avvisi, che spesso indicano errori:
    }
other-warnings = Il compilatore ha dato anche { $count ->
        [one] questo avviso:
       *[other] altri { $count } avvisi:
    }
warning-penalty = Gli avvisi del compilatore costano { $points } punti.
watching = Aspetto che tu salvi un file. Ctrl-C per smettere.
play-oracle = Fai tu la parte del programma: scrivi ciò che stamperebbe. Ctrl-D per smettere.
no-reference = in questo corso { $exercise } non ha una soluzione di riferimento
judge-lacks-tool = Il giudice non ha potuto fare il suo lavoro: `{ $tool }` non è installato, o non è nel PATH; installalo e riprova
judge-fault = Il giudice non ha potuto fare il suo lavoro: { $cause }
label-note = Nota:
label-why = Perché:
label-hint = Suggerimento:
label-rerun = Per ripeterlo:
title-arguments = argomenti:
title-input = input:
title-file = il file { $file }:
title-output = il tuo output:
title-stderr = il tuo output di errore:
title-diff = output atteso (-) e tuo (+):
title-dialogue = il dialogo, con ciò che è stato ‹digitato›:
title-histogram = quanto spesso esce ogni valore:
title-first-error = il primo errore:
title-warnings = gli avvisi:
title-trace = dove, nel tuo codice:
title-checker = il correttore dice:
histogram-expected = atteso
histogram-seen = tuo
