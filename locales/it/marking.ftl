## Che cosa ha deciso chi corregge. $who e $on sono vuoti, o finiscono con i due punti.

decided-points = { $who }{ $item } riceve { $points }{ $reason }
decided-no-points = { $who }i punti di { $item } sono ritirati
decided-comment = { $who }{ $on }commento «{ $text }»
decided-comment-points = { $who }{ $on }commento «{ $text }», { $points }
decided-no-comment = { $who }{ $on }un commento è tolto
decided-comment-text = { $who }un commento ora dice «{ $text }», e vale { $points }
decided-mend = { $who }{ $on }conta una copia corretta, meno { $points }{ $reason }
decided-no-mend = { $who }{ $on }la copia corretta è scartata
decided-file = { $who }{ $file } è per { $exercise }
decided-file-unused = { $who }{ $file } non è per nessun esercizio
decided-upload = { $who }la consegna di { $from } è assegnata
decided-program = { $who }{ $on }il programma è { $file }
decided-extension = { $who }la scadenza è prorogata al { $time }
decided-waiver = { $who }{ $on }il ritardo è condonato{ $reason }
decided-confirmed = { $who }{ $on }la correzione è confermata per la nuova consegna
decided-accepted = { $who }{ $on }il voto resta com'è{ $reason }
decided-done = { $who }{ $on }visto
decided-undo = { $who }la decisione { $decision } è annullata
history-title = Decisioni
history-replaced = poi sostituita
history-undone = poi annullata
history-shared = per { $count } studenti
comments-mended = Vale una copia corretta del tuo programma, meno { $points }:

## Perché una decisione è rifiutata

decision-no-text = Un commento deve avere un testo.
decision-too-long = Un commento o un motivo può avere al massimo { $most } caratteri.
decision-too-large = Questa decisione è troppo grande per il file di chi corregge. Fai una modifica più piccola, o continua con un altro nome.
decision-bad-number = { $number } qui non può essere un numero di punti.
decision-unknown = In questa classe non c'è «{ $what }». Ricarica la pagina.
decision-no-students = Scegli almeno uno studente della classe.
decision-one-student = Si può decidere per una sola consegna alla volta.
decision-out-of-range = I punti di { $item } devono andare da 0 a { $most }.
decision-no-reason = Scrivi un motivo: lo studente lo vedrà.
decision-no-line = Le righe si contano da 1.
decision-no-upload = { $student } non ha una consegna a cui applicarlo.
decision-already-undone = Quella decisione è già annullata.
decision-no-deadline = Il compito non ha una scadenza da prorogare.
decision-not-later = Una proroga deve finire dopo la scadenza, { $time }.
decision-no-fix = Per { $student } non è stata trovata una correzione. Modifica invece una copia.
decision-no-edit = La copia è uguale alla consegna.

## Che cosa resta aperto

conflict-points = { $item } ha ricevuto punti diversi: { $sides }. Scegli con `judge mark`.
conflict-markers = Due decisioni sono diverse, e nessuna è stata presa vedendo l'altra ({ $markers }). Scegli con `judge mark`.
conflict-mends = Il programma è stato corretto in modi diversi ({ $markers }). Scegli con `judge mark`.
conflict-upload = Una consegna è stata assegnata a studenti diversi ({ $markers }). Dalla a chi spetta con `judge mark`.
hold-changed-since-marked = La consegna è cambiata dopo la correzione. Riguardala con `judge mark`, e conferma o cambia punti e commenti.
hold-changed-since-mended = La consegna è cambiata, quindi la copia corretta non conta più. Correggila di nuovo con `judge mark`, o conferma il voto senza.
hold-other-maximum = { $item } aveva un altro massimo quando ha ricevuto i punti, e ora è su { $now }. Dalli di nuovo con `judge mark`.
hold-assigned-gone = Chi corregge ha assegnato { $name }, che non è più tra le consegne scaricate. Valuta di nuovo includendolo, o lascia il voto com'è con `judge mark`.
hold-marked-elsewhere = Questa consegna ha ricevuto punti o commenti sotto il nome { $name }, che non l'hanno seguita. Ridalli con `judge mark`, poi lascia il voto com'è.
hold-other-name = In marking/ ci sono decisioni per questo id sotto un altro nome, { $name }, e non vengono usate. Se è la stessa persona, ripetile con `judge mark`. Poi lascia il voto com'è.
hold-not-run = Una decisione ha cambiato quali file contano, e questi non sono stati eseguiti. Valuta di nuovo.
hold-mend-not-run = La copia corretta non è stata eseguita su questi casi. Valuta di nuovo.
matter-left-out = Qualcosa che è stato escluso dalla consegna potrebbe valere di più in { $exercise }.
matter-rubric = La griglia di { $exercise } non è completa.
matter-late = { $exercise } è in ritardo, e perde il { $penalty }%.
matter-late-unused = Una consegna in ritardo per { $exercise } non conta.
class-given-away = Chi corregge ha dato a un altro studente la consegna con questo nome.
class-alike = I programmi sono uguali, salvo nomi, commenti e impaginazione.
class-moved-comments = sono cambiati i punti dei commenti
class-moved-files = è cambiata la decisione su quali file contano
class-moved-decision-gone = una decisione di { $marker } non è più in marking/
class-moved-mend = sono cambiati i punti della copia corretta

offer-accept = Lascia il voto com'è
offer-absent = Non ha consegnato nulla
offer-confirm = Conferma per la nuova consegna
offer-file = { $file } è per { $exercise }
offer-file-unused = { $file } non è per nessun esercizio
offer-keep-stranger = Tienila con questo nome
offer-no-mend = Non usare una copia corretta
offer-program = Valuta { $file }
offer-sheet = overrides.csv: { $item } riceve { $points }
offer-upload = La consegna è di questo studente
offer-waive = Condona il ritardo

## I file di chi corregge

marking-other-file = marking/{ $file } non è stato letto: il file di chi corregge ha un nome che finisce in .jsonl, e sta direttamente in marking/.
marking-cut-line = La riga { $line } di marking/{ $file } è tronca, ed è stata saltata. Se il file è una copia, copialo di nuovo.
marking-unknown-item = marking/ ha decisioni su «{ $item }», che non fa parte di questa valutazione. Sono conservate, ma non usate.
marking-unknown-student = marking/ ha decisioni su { $student }, che non è in questa classe. Sono conservate, ma non usate.
marking-old-folder = Questa cartella è stata valutata da una versione precedente, che delle consegne teneva solo i sorgenti. Per vedere gli altri file, o per rieseguire qualcosa, lancia di nuovo `judge grade`; nessuna decisione va persa.
merge-not-run = Alcune decisioni in marking/ richiedono di eseguire un programma, quindi quei voti restano in sospeso: { $cause }

## `grade --locate`

grade-searching = I voti sono scritti. Cerco la correzione di { $count ->
    [one] 1 programma
   *[other] { $count } programmi
}; se interrompi, lo stesso comando riprende da qui.
grade-searched = Programmi sbagliati con una correzione: { $fixed } su { $count }. Cercati in questa esecuzione: { $searched }.
grade-search-out-of-time = Il tempo è finito per { $count }; con un --time più lungo vengono cercati di nuovo.
grade-search-failed = Un guasto del giudice ha interrotto la ricerca per { $count }, che verrà ripetuta la prossima volta:
