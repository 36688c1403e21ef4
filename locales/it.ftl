# Ciò che leggono gli studenti, in italiano.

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
warning-penalty = Gli avvisi del compilatore costano { $points } punti.
watching = Aspetto che tu salvi un file. Ctrl-C per smettere.
play-oracle = Fai tu la parte del programma: scrivi ciò che stamperebbe. Ctrl-D per smettere.
no-reference = in questo corso { $exercise } non ha una soluzione di riferimento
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

## Le consegne

no-files = Non c'è nessun file da valutare.
no-source = Non c'è nessun file sorgente, solo: { $found }
source-empty = { $file } è vuoto.
source-not-text = { $file } non è testo semplice. Forse è un documento di videoscrittura o un programma compilato.
several-programs = C'è più di un programma, e nessun nome dice quale valutare: { $files }
too-many-sources = Ci sono { $found } file sorgente, e il massimo è { $most }.
wrong-language = Questo esercizio richiede { $required }, ma { $file } è in { $found }.
required-file = Questo esercizio richiede { $required }, ma i file sono: { $found }
repair-encoding = { $file } era salvato in { $encoding }, ed è stato letto così.
repair-line-ends = { $file } aveva i fine riga di Windows, che sono stati cambiati.
repair-renamed = { $from } è stato compilato come { $to }.
repair-chosen = Ci sono più programmi; è stato valutato { $file }, per il suo nome.
repair-void-main = { $file } ha `void main`, che è stato compilato come `int main` che restituisce 0.
repair-pause = { $file } ferma o pulisce la console di Windows (system("pause"), getch()); questo è stato tolto.
repair-windows-header = { $file } include { $header }, che esiste solo su Windows; è stato usato un sostituto.
repair-include = { $file } include { $header }, che è stato trovato come { $found }.

## La compilazione

build-failed = Il tuo programma non compila{ $count ->
        [one] .
       *[other] : { $count } errori. Correggi prima il primo, perché spesso gli altri ne derivano.
    }
build-stopped = Il compilatore è stato fermato: { $limit ->
        [time] ha impiegato troppo tempo.
        [memory] ha usato troppa memoria.
       *[other] si è bloccato, oppure ha stampato o scritto troppo.
    }
build-left-nothing = La compilazione deve lasciare un programma in { $file }, e non l'ha fatto.
no-main = Il tuo programma non ha la funzione `main`.
function-missing = Questo esercizio richiede `{ $required }`, che nel tuo codice non c'è.
function-differs = Questo esercizio richiede `{ $required }`, ma il tuo codice ha `{ $found }`.
forbidden = Questo esercizio vieta { $forbidden }, e il tuo codice usa { $used }.
warnings-fail = Questo esercizio richiede una compilazione senza avvisi, e la tua ne ha { $count }.

## L'esecuzione

cpu-limit = Al tuo programma non sono bastati { $limit } di CPU. È troppo lento, o è in un ciclo che non finisce.
wall-limit = Dopo { $limit } il tuo programma non era terminato. Dormiva o aspettava, senza calcolare.
memory-limit = Al tuo programma non sono bastati { $limit } di memoria.
stdout-limit = Il tuo programma ha stampato più di { $limit }.
stderr-limit = Il tuo programma ha stampato più di { $limit } su stderr.
disk-limit = Il tuo programma ha scritto più di { $limit } su disco, o ha creato troppi file.
process-limit = Il tuo programma aveva troppi processi o thread insieme: il massimo è { $limit }.
stack-overflow = Il tuo programma ha esaurito lo stack ({ $limit }): una ricorsione non finisce, o un array locale è troppo grande.
stalled = Il tuo programma aspetta un input, mentre l'altra parte aspetta che stampi.
signalled = Il tuo programma si è interrotto con { $signal }{ $signal ->
        [SIGSEGV] : ha usato memoria non sua, o ha esaurito lo stack.
        [SIGFPE] : ha diviso per zero.
        [SIGABRT] : ha chiamato abort, o un controllo è fallito.
       *[other] .
    }
exit-code = Il tuo programma è terminato con il codice di uscita { $got }, ma era atteso { $expected ->
        [nonzero] un codice diverso da 0
       *[other] { $expected }
    }.
exit-code-only = L'output era giusto, ma il tuo programma è terminato con il codice di uscita { $got }, ed era atteso { $expected ->
        [nonzero] un codice diverso da 0
       *[other] { $expected }
    }.
memcheck-leak = Questo caso richiede che tutta la memoria sia liberata, e il tuo programma ne perde una parte.
memcheck-access = Questo caso richiede un uso corretto della memoria, e il tuo programma fa un accesso non valido.

## L'output

line-differs = riga { $line }: atteso «{ $expected }», trovato «{ $got }»
line-missing = riga { $line }: atteso «{ $expected }», ma l'output è finito
line-extra = riga { $line }: attesa la fine dell'output, trovato «{ $got }»
word-missing = atteso «{ $expected }», ma l'output è finito
word-absent = nell'output manca «{ $expected }»
word-unwanted = nell'output c'è un «{ $got }» di troppo
number-differs = numero { $place }: atteso { $expected }, trovato { $got }
number-missing = numero { $place }: atteso { $expected }, ma l'output è finito
number-extra = numero { $place }: non erano attesi altri numeri, trovato { $got }
pattern-absent = niente nell'output corrisponde a «{ $expected }»
pattern-ending = l'output non finisce con «{ $expected }»
value-not-integer = attesi solo numeri interi, trovato «{ $got }»
value-count = attesi { $expected } valori, trovati { $got }
value-impossible = { $got } non può mai uscire da un programma corretto
values-off-law = il { $expected }% dei valori dovrebbe essere al più { $value }, e dei tuoi lo è il { $got }%. Il caso spiega al massimo uno scarto di { $allowed }.
file-unwritten = Questo esercizio richiede che il tuo programma scriva il file { $file }, e non l'ha fatto.
file-irregular = Questo esercizio richiede che { $file } sia un file normale, e il tuo è un collegamento, una cartella o un file speciale.
file-differs = Il file { $file } non contiene ciò che era atteso.
stderr-not-empty = Questo esercizio richiede che su stderr non si stampi nulla, e il tuo programma ha stampato «{ $got }».
stderr-empty = Questo esercizio richiede un messaggio su stderr, e il tuo programma non ne ha stampati.
stderr-differs = Questo esercizio richiede «{ $expected }» su stderr, e il tuo programma ha stampato «{ $got }».
checker-rejects = Il correttore dell'esercizio non accetta questo output.
checker-says = { $words }

## Gli oracoli

script-differs = atteso «{ $expected }», trovato «{ $got }»
script-silent = atteso «{ $expected }», ma non è stato stampato nulla
script-unread = il tuo programma è terminato prima di leggere «{ $line }»
mastermind-disagrees = il tentativo { $number } ({ $guess }) confrontato con il tentativo { $earlier_number } ({ $earlier }) darebbe { $would }, ma la risposta era { $answer }
mastermind-not-first = il tentativo { $number } ({ $guess }) è in accordo con le risposte, ma lo è anche { $first }, che viene prima
mastermind-not-padded = il tentativo { $number } è «{ $got }», senza gli zeri per arrivare a { $length } cifre: stampa { $padded }
mastermind-not-a-guess = il tentativo { $number } è «{ $got }», ma un tentativo è una riga di { $length } cifre da 0 a { $top }, e nient'altro
mastermind-no-newline = dopo il tentativo { $number } ({ $got }) manca l'a capo
mastermind-after-win = il tuo programma ha stampato «{ $got }» dopo { $answer }, quando aveva vinto e doveva terminare
mastermind-after-none = il tuo programma ha stampato «{ $got }» quando nessun codice è in accordo con tutte le risposte, e doveva terminare
mastermind-after-cap = il tuo programma ha stampato «{ $got }» dopo { $most } tentativi, quando doveva terminare
mastermind-stopped-early = il tuo programma si è fermato dopo { $count } { $count ->
        [one] tentativo
       *[other] tentativi
    }, troppo presto: { $next } è ancora in accordo con tutte le risposte
mastermind-not-found = il codice segreto non è stato trovato in { $most } tentativi

## Le diagnosi: che cosa cambiare

advice-line-ends = Cambiano solo gli spazi bianchi a fine riga o a fine output, e qui conta ogni byte.
advice-blank-lines = Cambiano solo le righe vuote. Stampa esattamente quelle che mostra il testo.
advice-spaces = Cambiano solo gli spazi (mostrati come ·). Stampa esattamente quelli che mostra il testo.
advice-line-breaks = Il testo è giusto, ma va a capo in altri punti. Controlla dove stampi l'a capo.
advice-letter-case = Cambiano solo maiuscole e minuscole: stampa «{ $expected }», non «{ $got }».
advice-number-format = I numeri sono giusti, ma scritti in un altro modo: stampa «{ $expected }», non «{ $got }».
advice-rounding = I numeri sono quasi giusti: stampa «{ $expected }», non «{ $got }». Controlla i decimali, l'arrotondamento e le divisioni tra interi.
advice-prompt = La risposta è giusta, ma il tuo programma stampa anche le richieste di input. Toglile, o stampale su stderr.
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
