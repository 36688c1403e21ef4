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
