## Casi che chiamano una funzione

title-call = la chiamata:
title-expected-value = dovrebbe restituire:
title-returned-value = restituisce:
call-differs = `{ $call }` dovrebbe restituire { $expected }, ma restituisce { $got }.
call-differs-at = Il risultato di `{ $call }` dovrebbe avere { $expected } in { $place }, ma ha { $got }.
call-raises = `{ $call }` solleva { $got }
call-setup-raises = Le righe prima della chiamata sollevano { $got }
call-raises-other = `{ $call }` dovrebbe sollevare { $expected }, ma solleva { $got }
call-does-not-raise = `{ $call }` dovrebbe sollevare { $expected }, ma restituisce { $got }.
call-exited = Il tuo programma termina, con codice di uscita { $code }, prima che `{ $call }` dia un risultato.
call-crashed = Il tuo programma va in errore prima che `{ $call }` dia un risultato.
call-too-large = Il risultato di `{ $call }` è troppo grande per essere confrontato: oltre { $mib } MiB di testo.
call-too-deep = Il risultato di `{ $call }` non si può confrontare, perché è annidato per più di { $levels } livelli.
call-unreadable = Il risultato di `{ $call }` non si può leggere come un valore. In Rust, usa #[derive(Debug)] sul suo tipo.
call-opaque = Il risultato di `{ $call }` non si può confrontare, perché è o contiene questo: { $what }.
call-misfit = `{ $call }` non si accorda con il tuo `{ $found }`.
call-unbuilt = `{ $call }` non compila con il tuo codice.
call-unreachable = La chiamata non raggiunge il tuo `{ $name }`.
advice-call-misfit = Usa i parametri, il risultato e i modificatori che il testo richiede.
advice-call-unreachable = `{ $name }` deve stare nel file e nel punto indicati dal testo, e non dentro un'altra funzione. Controlla l'indentazione e le parentesi che lo circondano.
advice-call-near-name = Il tuo codice ha `{ $found }`. Se è quello, rinominalo in `{ $name }`.
advice-call-use-print = La funzione lo restituisce, e dovrebbe invece stamparlo.
advice-call-rounding = I numeri sono quasi giusti. Controlla l'arrotondamento e l'ordine delle operazioni.
advice-call-type = È { $got ->
        [boolean] un booleano
        [number] un numero
        [text] una stringa
        [list] una lista
        [tuple] una tupla
        [set] un insieme
       *[map] un dizionario
    }, e dovrebbe essere { $expected ->
        [boolean] un booleano
        [number] un numero
        [text] una stringa
        [list] una lista
        [tuple] una tupla
        [set] un insieme
       *[map] un dizionario
    }.
