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
main-needs-java-25 = Un `main` senza classe, non `static` o senza `String[]` richiede Java 25, e qui il compilatore è { $version }.
advice-classic-main = Scrivi `public static void main(String[] args)`, dentro una classe.
