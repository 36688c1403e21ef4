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
stdout-flood = Allo scadere del tempo il tuo programma stampava ancora, molto più del previsto.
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
values-off-law = il { $expected }% dei valori dovrebbe essere al più { $value }, e dei tuoi lo è il { $got }%. Il caso spiega al massimo uno scarto di { $allowed } punti percentuali.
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

## Scelta e riordino di una consegna

too-much-source = I file sorgente superano in tutto il massimo di { $most } MiB.
repair-left-out = Il programma non compila con { $files }, che non gli serve: è stato compilato senza.
repair-other-main = { $file } ha un proprio `main`, che è stato messo da parte.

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

## Cartelle e archivi

archive-link = { $name } è stato escluso: è un collegamento. Consegna il file vero e proprio.
archive-special = { $name } è stato escluso: non è né un file né una cartella.
archive-outside = { $name } è stato escluso: il suo percorso porta fuori dall'archivio.
archive-bad-name = { $name } è stato escluso: il suo nome è vuoto, troppo lungo o non valido.
archive-name-taken = { $name } è stato escluso: un altro file o un'altra cartella ha lo stesso nome.
archive-large-file = { $name } è stato escluso: supera i { $limit } MiB.
archive-encrypted = Impossibile aprire { $name }: è protetto da una password.
archive-unsupported = Impossibile aprire { $name }: è un archivio { $kind }. Usa zip, tar.gz o 7z.
archive-not-one = Impossibile aprire { $name }: non è un archivio zip, tar, tar.gz o 7z.
archive-unreadable = Impossibile leggere { $name }: { $cause }
archive-too-deep = { $name } è stato escluso: gli archivi si aprono solo fino a { $limit } livelli.
archive-over-limits = { $name } è stato escluso: con esso la consegna supera i { $count } file o i { $size } MiB.
archive-too-large = I file superano in tutto i { $limit } MiB.
archive-too-many = Ci sono più di { $limit } file.
archive-more-skipped = Sono stati esclusi altri { $count } elementi.
archive-no-room = Impossibile estrarre { $name } nella cartella temporanea (TMPDIR): { $cause }

## Ciò che una persona deve guardare

class-stray-file = { $name } non appartiene a nessuno studente e non è stato valutato.
class-other-exercise = { $count ->
        [one] Una riga del manifesto riguarda
       *[other] { $count } righe del manifesto riguardano
    } «{ $exercise }», che non è in valutazione.
class-older-file = { $old } è stato escluso, perché { $new } è più recente.
class-empty-upload = La consegna non contiene file.
class-no-exercise = { $name } non è stato valutato: né il nome né la cartella indicano uno tra { $exercises }.
class-several-exercises = { $name } non è stato valutato: può valere per { $exercises }, e la cartella non dice per quale.
class-not-on-roster = Non è nell'elenco, o lì non si distingue da un omonimo.
class-groups-unused = La colonna «{ $column }» dell'elenco non è stata usata. Se i membri condividono una consegna, chiamala «squadra».
class-not-in-gradebook = Non ha una riga nel registro, quindi il voto non vi compare.
class-excused = Nel registro risulta un esonero, quindi la cella è rimasta com'era.
class-row-unmatched = La riga { $row }, { $name }, non corrisponde a nessuno studente valutato ed è rimasta com'era.
class-absent = Non è stato consegnato nulla.
class-absent-perhaps = Nessuna consegna risulta a suo nome, ma alcune non corrispondono a nessuno dell'elenco. Una di quelle è sua?
class-nothing-for = Non è stato trovato nulla per { $exercise }.
class-nothing-counts = Per questo esercizio non c'è una consegna valida.
class-order-unknown = Per { $exercise } ci sono più consegne e il loro ordine non è noto, quindi vale la migliore.
class-earlier-counts = { $upload } non ha sorgenti per { $exercise }, quindi vale una consegna precedente.
class-late = { $exercise }: consegna del { $time }, con una penalità del { $penalty }%.
class-too-late = { $exercise }: consegna del { $time }, troppo tardi per valere.
class-too-late-untimed = { $exercise } risulta in ritardo, e le consegne in ritardo non valgono.
class-marked-late-charged = Risulta in ritardo, senza orario: si applica la penalità minima.
class-marked-late-free = Risulta in ritardo, senza orario: non si applica alcuna penalità.
class-no-times = Le consegne non hanno orari, quindi la scadenza non è stata applicata. Li contiene il foglio di Moodle, da indicare con --gradebook.
class-no-time = La consegna non ha orario, quindi vale come puntuale.
class-fails-all = { $exercise } compila, ma non supera nessun caso. Spesso è sbagliato solo il formato dell'output.
class-identical = Sono stati consegnati gli stessi sorgenti.
class-identical-but-extra = Sono stati consegnati gli stessi sorgenti, da qualcuno insieme ad altri che non cambiano il punteggio.
class-hard-case = { $failed } dei { $built } programmi che compilano non superano { $case }. Confronta il caso con il testo.
class-unscored = La griglia di { $exercise } non è completa in overrides.csv. Finché non lo è, il voto è provvisorio e non entra nel registro.
class-held = I punti di { $exercise } potrebbero essere troppo pochi, quindi il voto è provvisorio e non entra nel registro. Correggi la consegna o l'elenco, oppure fissa i punti in overrides.csv.
class-held-topic = In attesa di una decisione
class-held-note = Questo voto è provvisorio: non è stato possibile valutare tutto ciò che può essere stato consegnato, e il docente deve ancora decidere.
class-overridden = { $item } è stato fissato a { $points }: { $reason }

topic-fault = Senza voto: errore del giudice
topic-unread = Impossibile da aprire
topic-unmatched = Impossibile da attribuire
topic-no-program = Nessun programma trovato
topic-chosen = Più programmi
topic-hard-case = Quasi nessuno lo supera
topic-fails-all = Nessun caso superato
topic-identical = Consegne identiche
topic-roster = Elenco
topic-gradebook = Registro
topic-late = In ritardo
topic-attempts = Più consegne
topic-absent = Non consegnato
topic-unscored = Griglia da compilare
topic-overridden = Voto corretto a mano

## Il riepilogo di un'esecuzione

layout-platform = un archivio di { $name }
layout-repositories = una cartella di repository
layout-plain = una cartella, un file o un archivio a testa
layout-manifest = un manifesto
grade-class = { $heading }: { $count ->
        [one] 1 studente
       *[other] { $count } studenti
    }, da { $layout }
grade-ran = { $count ->
        [one] Eseguito 1 caso
       *[other] Eseguiti { $count } casi
    } in { $ran } consegne distinte su { $all } ({ $course }).
grade-merged = { $count ->
        [one] Unita 1 parte
       *[other] Unite { $count } parti
    }.
grade-shard = La parte { $shard } è finita. Unisci le parti con `judge merge`.
grade-middle = Media { $mean }, mediana { $median }, su { $most }.
grade-moved = Voti cambiati
grade-written = Scritto { $folder }: comincia da report.html.
class-moved-new = nuovo
class-moved-gone = non è più nella classe
class-moved-submission = la consegna è cambiata
class-moved-attempt = vale un altro tentativo
class-moved-passes = ora supera { $cases }
class-moved-fails = ora non supera { $cases }
class-moved-added = casi nuovi: { $cases }
class-moved-removed = casi tolti: { $cases }
class-moved-fault = un errore del giudice è comparso o scomparso
class-moved-points = i punteggi sono cambiati
class-moved-rubric = i punti della griglia sono cambiati
class-moved-lateness = la penalità per il ritardo è cambiata
class-moved-override = una correzione a mano è cambiata
class-moved-scheme = sono cambiati gli esercizi, i loro pesi, la scala o l'arrotondamento

## Il calcolo di un voto

attempt-counts = Valutata: { $upload }
attempt-not-better = Provata, ma non migliore: { $upload }
attempt-replaced = Sostituita da un'altra consegna: { $upload }
attempt-too-late = Troppo tardi per valere: { $upload }
account-deadline = Scadenza: { $time }
account-own-deadline = Scadenza personale: { $time }
account-cases = Casi: superati { $passed } su { $count }
account-group = { $name }: superati { $passed } su { $count }
account-group-all = { $name }, tutto o niente: superati { $passed } su { $count }
account-warnings = Gli avvisi del compilatore costano { $points }, già tolti qui sopra
account-rubric = Alla lettura: { $name }
account-rubric-noted = Alla lettura: { $name } — { $reason }
account-rubric-unscored = Alla lettura, non ancora valutato: { $name }
account-late = Ritardo: { $penalty }% di { $earned }
account-override = Fissato dal docente: { $reason }
account-share = { $title }: { $points } × { $worth }
account-rounded = { $exact }, arrotondato al multiplo di { $step } più vicino
account-rounded-up = { $exact }, arrotondato per eccesso a un multiplo di { $step }
account-rounded-down = { $exact }, arrotondato per difetto a un multiplo di { $step }
account-total = Totale
account-no-mark = Non c'è ancora un voto: il giudice ha avuto un errore, che non dipende dallo studente.
account-provisional = Il voto è provvisorio: ciò che si valuta alla lettura conta 0 finché non è valutato.

## La pagina di uno studente

page-back = Rapporto della classe
page-mark = Come si arriva al voto
page-reading = Valutato secondo questa lettura del testo:
page-repairs = Sistemato prima di compilare
page-warnings = { $count ->
        [one] 1 avviso del compilatore
       *[other] { $count } avvisi del compilatore
    }
page-failed = Casi non superati
page-passed = Casi superati
page-every-case = tutti i casi
page-sources = I sorgenti, come sono stati compilati
page-hint = Suggerimento:
page-rerun = Per rieseguirlo:
page-diff = Atteso (−) e stampato (+)
page-dialogue = Il dialogo, con l'input del programma sottolineato
page-value = Valore
page-expected = Atteso
page-seen = Osservato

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
