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

## Scelta e riordino di una consegna

too-much-source = I file sorgente superano in tutto il massimo di { $most } MiB.
repair-left-out = Il programma non compila con { $files }, che non gli serve: è stato compilato senza.
repair-other-main = { $file } ha un proprio `main`, che è stato messo da parte.
repair-closing-input = { $file } finisce con un `input()` che serve solo a tenere aperta la finestra; è stato tolto.
