## Che cosa non va in una riga. Le regole in src/language/*/advice.toml nominano quasi tutti questi.

at = { $lead ->
        [build] Il tuo programma non compila. { $count ->
            [one] In
           *[other] Il primo di { $count } errori è in
        } { $file }, riga { $line }:
        [promoted] In { $file }, riga { $line }, c'è un avviso, che questo corso conta come errore:
        [crash] Si è interrotto in { $file }, riga { $line } ({ $cause }):
       *[other] In { $file }, riga { $line }:
    }
dialect = le opzioni di compilazione di questo corso ({ $flags }) non ammettono
did-you-mean = Intendevi `{ $similar }`?
similar-or-declare = { $has_similar ->
        [true] { did-you-mean }
       *[false] Dichiaralo prima di questa riga, in questo blocco o in uno che lo contiene.
    }
similar-or-assign = { $has_similar ->
        [true] { did-you-mean }
       *[false] Dagliene uno prima di questa riga; un testo va tra virgolette.
    }
similar-or-spelling = { $has_similar ->
        [true] { did-you-mean }
       *[false] Controlla come è scritto e, se è tuo, di averlo scritto e consegnato.
    }
similar-or-prototype = { $has_similar ->
        [true] { did-you-mean }
       *[false] Metti il suo prototipo, o l'header che lo contiene, sopra questa riga.
    }
lookalike = { $lookalike ->
        [curly-quote] una virgoletta curva, come la scrive un programma di videoscrittura
        [accent] un accento, non un apostrofo
        [en-dash] un trattino medio, non un trattino semplice
        [em-dash] un trattino lungo, non un trattino semplice
        [typeset-minus] un meno o un trattino tipografico
        [ellipsis] tre puntini in un solo carattere
        [space] uno spazio speciale, come quello non separabile
        [invisible] un carattere invisibile
        [ordinal] diverso dal simbolo dei gradi
        [combining] una lettera seguita da un accento combinante
        [accented] una lettera accentata
       *[other] un carattere che il codice non può contenere
    }
stray-cure = { $lookalike ->
        [invisible] Toglilo.
        [other] Toglilo.
       *[plain] Al suo posto scrivi `{ $plain }`, con un editor di codice.
    }

## Errori

stray-character = { at } `{ $character }` ({ $code }) è { lookalike }. { stray-cure }
error-missing = { at } manca un `{ $mark }`.
error-expected = { at } il compilatore si aspetta un `{ $mark }` in questa riga, e trova altro.
error-surplus = { at } c'è un `{ $mark }` di troppo.
error-gap = { at } due cose si seguono senza nulla in mezzo. Manca una `,` o un operatore, oppure una virgoletta è fuori posto.
error-comma = { at } forse manca una `,` tra due valori.
error-never-closed = { at } un `{ $mark }` non viene mai chiuso.
error-open-comment = { at } questo commento non viene mai chiuso con `*/`.
error-unclosed-brace = { at } una `{"{"}` non viene mai chiusa. A giudicare dall'indentazione, è questa.
error-surplus-brace = { at } c'è una `{"}"}` di troppo, qui o più sopra, oppure manca la sua `{"{"}`.
error-mismatched = { at } una `{ $mark }` chiude una `{ $opening }`.
error-apostrophe = { at } una stringa non viene mai chiusa. Se contiene un apostrofo, mettila tra virgolette doppie.
error-string-quotes = { at } gli apici singoli contengono un solo carattere. Un testo va tra virgolette doppie.
error-char-quotes = { at } le virgolette doppie fanno una stringa. Un carattere va tra apici singoli, come `'a'`.
error-nested-function = { at } una funzione comincia dentro un'altra. Spostala fuori dalle sue graffe.
error-body-without-head = { at } questa `{"{"}` non appartiene a nessuna funzione. Controlla se c'è un `;` dopo le `(…)` della funzione.
error-no-body = { at } questo metodo non ha un corpo. Controlla se c'è un `;` dopo le sue `(…)`.
error-lone-else = { at } questo `else` non ha un `if`. Controlla se c'è un `;` subito dopo `if (…)`, e se ciò che fa l'`if` sta tra graffe.
error-lone-else-indented = { at } questo `elif` o `else` non ha un `if`, o la sua condizione è incompleta. Deve essere allineato al suo `if`, con in mezzo solo righe indentate.
error-lone-try = { at } un `try` più sopra deve avere il suo `except` prima di questa riga.
error-else-condition = { at } `else` non vuole una condizione. Toglila, o usa la forma con `if`.
error-for-header = { at } un `for` ha tre parti, separate da `;`: `for (i = 0; i < n; i++)`.
error-write = { at } scrivi `{ $right }`, non `{ $wrong }`.
error-no-value = { at } manca un valore prima di `{ $mark }`.
error-out-of-place = { at } `{ $mark }` non può stare qui. Guarda ciò che lo precede.
error-incomplete = { at } manca un valore, oppure al suo posto c'è una parola o un segno.
error-name-expected = { at } manca un nome. Un parametro o un campo vuole sia il tipo sia il nome.
error-directive = { at } `#{ $name }` non esiste. Controlla come è scritto; un commento comincia con `//` o `/*`.
error-outside-class = { at } questo sta fuori da ogni classe. Spostalo dentro le graffe della classe.
error-outside-method = { at } questa istruzione sta fuori da ogni metodo. Spostala dentro un metodo.
error-outside-function = { at } questo `return` sta fuori da ogni funzione. Controlla l'indentazione.
error-outside-loop = { at } questo sta fuori da ogni ciclo o `switch` a cui potrebbe appartenere.
error-indent-wanted = { at } questa riga va indentata, perché quella prima finisce con `:`.
error-indent-unwanted = { at } questa riga è più indentata di quella prima, che non apre un blocco. Allineale.
error-indent-unmatched = { at } questa riga non è allineata a nessun blocco precedente. Indentala esattamente come le righe del suo blocco.
error-tabs = { at } l'indentazione mescola tabulazioni e spazi. Usa solo spazi.
error-braces = { at } in Python un blocco comincia con `:` ed è indentato. Non vuole le graffe.
error-print = { at } `print` vuole le parentesi: `print(…)`.
error-f-string = { at } in questa f-string una coppia di graffe è incompleta, o non contiene un'espressione valida.
error-leading-zero = { at } un numero intero non può cominciare con 0.
error-digit-first = { at } un nome non può cominciare con una cifra, e un prodotto vuole il suo `*`.
error-default-order = { at } i parametri con un valore predefinito vanno per ultimi.
error-keyword-order = { at } gli argomenti passati per nome vanno per ultimi.
error-backslash = { at } una `\` è fuori posto. In una stringa, scrivi `\\` per averne una.
error-reserved = { at } quella parola è riservata dal linguaggio. Dai un altro nome alla variabile.
error-shell-prompt = { at } `>>>` è il prompt della shell di Python, e non fa parte del programma. Toglilo.
error-empty-file = { at } questo file non contiene codice.

## Nomi

unknown-name = { at } `{ $name }` non è dichiarato qui. { similar-or-declare }
unknown-variable = { at } `{ $name }` non ha un valore qui. { similar-or-assign }
unknown-type = { at } `{ $name }` non è un tipo noto qui. { similar-or-spelling }
unknown-function = { at } `{ $name }` viene chiamata prima di essere dichiarata. { similar-or-prototype }
unknown-definition = { at } `{ $name }` non viene mai definita. { similar-or-spelling }
unknown-method = { at } non c'è un metodo `{ $name }` per questo valore e questi argomenti. { similar-or-spelling }
unknown-header = { at } qui non c'è un header `{ $name }`. { similar-or-spelling }
error-no-package = { at } qui non c'è un package `{ $name }`. Controlla come è scritto, e di aver consegnato tutti i tuoi file.
error-include = { at } `{ $name }` richiede `#include <{ $header }>` in cima al file.
error-import = { at } `{ $name }` richiede `{ $import }` in cima al file.
error-std = { at } scrivi `std::{ $name }`, oppure `using namespace std;` dopo gli include.
error-iostream = { at } `{ $name }` richiede `#include <iostream>` e `using namespace std;` in cima al file.
error-package = { at } questo file deve cominciare con `package { $package };`, perché lui e { $other } trovino le rispettive classi.
error-file-name = { at } la classe pubblica `{ $name }` deve stare in un file suo, chiamato { $name }.java.
error-no-member = { at } questo valore non ha un membro `{ $name }`. Controlla come è scritto, e il tipo del valore.
error-called-early = { at } `{ $name }` viene chiamata più sopra, prima di essere dichiarata. Spostala in alto, o metti il suo prototipo prima della chiamata.
error-conflict = { at } `{ $name }` non corrisponde all'altra sua dichiarazione. I tipi devono essere gli stessi in entrambe.
error-twice = { at } `{ $name }` è dichiarato due volte. Togli una dichiarazione, o scegli un altro nome.
error-private = { at } `{ $name }` è privato, o protetto, e da qui non si può usare.
error-static = { at } `{ $name }` appartiene a un oggetto, e un metodo `static` non ne ha. Rendi `static` anche lui, o usalo su un oggetto.
error-abstract = { at } questa classe deve definire `{ $method }`.

## Valori e tipi

error-compare = { at } `=` assegna; per confrontare, scrivi `==`.
error-not-assignable = { at } a sinistra di `=` può stare solo una variabile.
error-array-assigned = { at } un array intero non si assegna con `=`. Copia i suoi elementi, o usa `strcpy` per una stringa.
error-constant = { at } `{ $name }` è costante, e non si può cambiare.
error-too-few = { at } `{ $name }` vuole più argomenti di quelli che le dà questa chiamata.
error-too-many = { at } `{ $name }` vuole meno argomenti di quelli che le dà questa chiamata.
error-call-too-few = { at } la funzione vuole più argomenti di quanti ne dà questa chiamata.
error-call-too-many = { at } la funzione vuole meno argomenti di quanti ne dà questa chiamata.
error-type-needed = { at } al compilatore serve il tipo: scrivilo, come in `let n: i32` o `parse::<i32>()`.
error-no-types = { at } una variabile si dichiara con `let` o `const`, e senza tipo.
error-const-unset = { at } una `const` vuole subito il suo valore. Daglielo, o usa `let`.
error-await = { at } `await` richiede che la sua funzione sia `async`.
error-no-overload = { at } nessun `{ $name }` accetta questi argomenti. Controllane numero, ordine e tipi.
error-arrow = { at } questo è un puntatore, quindi prima del membro scrivi `->`, non `.`.
error-dot = { at } questo non è un puntatore, quindi prima del membro scrivi `.`, non `->`.
error-index-type = { at } l'indice o la dimensione di un array deve essere un numero intero.
error-usize = { at } un indice deve essere un `usize`. Aggiungi `as usize`.
error-not-array = { at } ciò che precede `[` non è un array.
error-not-function = { at } ciò che precede `(` non è una funzione. Forse manca un operatore, o una variabile ha preso il nome della funzione.
error-no-methods = { at } un valore di tipo `{ $found }` non ha metodi né campi, quindi non può essere seguito da `.`.
error-remainder = { at } `%` accetta solo numeri interi. Usa valori `int`, oppure `fmod`.
error-stream-arrows = { at } le frecce sono al contrario: `cin` vuole `>>`, e `cout` vuole `<<`.
error-operands = { at } `{ $mark }` non si può usare su valori di questi tipi.
error-types = { at } questo valore ha tipo `{ $found }`, dove serve `{ $wanted }`.
error-lossy = { at } un `{ $found }` può non stare nel tipo `{ $wanted }`. Cambia il tipo, o tronca il valore con `({ $wanted })`.
error-large-integer = { at } questo numero è troppo grande per un `int`. Fallo finire con `L`, per renderlo un `long`.
error-void-value = { at } questa funzione è `void`, quindi non dà un valore da usare.
error-void-return = { at } una funzione `void` non può restituire un valore. Dalle un tipo di ritorno, o non restituire nulla.
error-no-return = { at } la funzione può finire senza un `return` che dia un valore. Ne serve uno su ogni percorso.
error-last-semicolon = { at } l'ultimo valore della funzione viene scartato. Togli il `;` che lo segue.
error-no-result-type = { at } questa funzione vuole un tipo di ritorno prima del nome, come `int` o `void`. Solo un costruttore non ne ha.
error-main-type = { at } scrivi `int main`, e chiudila con `return 0;`.
error-sized-array = { at } un array la cui dimensione è una variabile non si può inizializzare così. Riempilo con un ciclo.
error-array-size = { at } questo array vuole una dimensione tra le sue `[ ]`.
error-case-declaration = { at } un `case` salta una dichiarazione, o comincia con una. Metti tra graffe le istruzioni di ogni `case`.
error-duplicate-case = { at } un altro `case` ha lo stesso valore.
error-no-value-yet = { at } `{ $name }` può non avere ancora un valore quando viene usata. Dagliene uno prima di questa riga.
error-no-effect = { at } qui si calcola un valore senza farne nulla. Assegnalo, o toglilo.
error-unreachable = { at } questa istruzione non può mai essere eseguita: prima c'è un `return`, un `break` o un ciclo infinito.
error-unreported = { at } questo può lanciare `{ $name }`. Catturala, o aggiungi `throws { $name }` al metodo.
error-not-mutable = { at } `{ $name }` viene modificata, quindi dichiarala con `mut`, come in `let mut { $name }`.
error-moved = { at } `{ $name }` è stata spostata prima di questa riga. Prestala con `&`, o clonala.
error-borrowed = { at } `{ $name }` qui è ancora in prestito, e uno dei due usi la modifica.

## Avvisi

bug-no-address = { at } `scanf` vuole l'indirizzo della variabile: scrivi `&{ $value }`.
bug-needless-address = { at } `{ $value }` è l'indirizzo di ciò che serve qui. Togli la `&`.
bug-format = { at } `{ $format }` non va bene per `{ $value }`, che ha tipo `{ $found }`. Usa `{ $right }`, o cambia il tipo.
bug-not-a-string = { at } `%s` è per una stringa, e `{ $value }` è un solo carattere o un numero. Usa `%c` o `%d`.
bug-format-without-value = { at } al `{ $format }` non corrisponde nessun argomento.
bug-value-without-format = { at } ci sono più argomenti che segni `%` nel formato, quindi l'ultimo viene ignorato.
bug-assigned-comparison = { at } prima si fa il confronto, e si assegna il suo 0 o 1. Metti l'assegnamento tra parentesi: `(c = getchar()) != EOF`.
bug-idle-comparison = { at } `==` confronta soltanto, quindi qui non cambia nulla. Per assegnare, scrivi `=`.
bug-chained-comparison = { at } i confronti non si concatenano. Scrivi `a < b && b < c`, non `a < b < c`.
bug-string-comparison = { at } così si confronta dove stanno due stringhe, non il loro testo. Usa `strcmp`.
bug-long-character = { at } gli apici singoli contengono un solo carattere semplice, e questi ne contengono di più. L'a capo è `'\n'`; un testo va tra virgolette doppie.
bug-empty-body = { at } il `;` chiude l'`if` o il ciclo, che quindi non controlla le righe sotto.
bug-local-address = { at } una variabile locale sparisce quando la sua funzione termina, quindi non se ne può restituire l'indirizzo.
bug-sizeof-parameter = { at } il parametro `{ $name }` è un puntatore, quindi `sizeof` non dà la dimensione dell'array. Passa anche la lunghezza.
warning-format = { at } `{ $format }` è per il tipo `{ $wanted }`, e `{ $value }` ha tipo `{ $found }`.
warning-no-return = { at } la funzione può finire senza un `return` che dia un valore. Ne serve uno su ogni strada; `main` finisce con `return 0;`.
warning-unused = { at } il valore di `{ $name }` non viene mai usato. Usalo, o toglilo.
warning-indentation = { at } senza graffe, questo controlla una sola istruzione, anche se la successiva è indentata come se fosse dentro.
warning-signedness = { at } un numero con segno è confrontato con uno senza segno, come una lunghezza. Dai loro lo stesso tipo.
warning-fall-through = { at } questo `case` prosegue nel successivo. Chiudilo con `break`.
warning-parentheses = { at } aggiungi le parentesi, per dire quale operatore viene prima.
warning-other = { at } correggi ciò che indica l'avviso qui sotto.

## Ciò che manca nello standard del corso

dialect-for = { at } { dialect } dichiarazioni dentro `for (…)`. Dichiara la variabile all'inizio del blocco.
dialect-declaration = { at } { dialect } dichiarazioni dopo un'istruzione. Spostala all'inizio del suo blocco.
dialect-array = { at } { dialect } una variabile come dimensione di un array. Usa un numero, o una `#define`.
dialect-comment = { at } { dialect } commenti con `//`. Scrivi `/* … */`.
dialect-lf = { at } { dialect } `%lf` in `printf`. Scrivi `%f`.
dialect-other = { at } { dialect } codice di questa forma. L'errore qui sotto dice di che si tratta.

## Ciò che esiste solo altrove

foreign-name = { at } `{ $name }` qui non è disponibile: c'è solo in alcuni compilatori o console. Usa `{ $use }`.
foreign-loop = { at } `{ $name }` non è standard, e c'è solo in alcuni compilatori. Scrivila tu, con un ciclo sui caratteri.
foreign-console = { at } `{ $name }` esiste solo su Windows o DOS, e qui non serve. Toglila.
foreign-header = { at } `{ $name }` esiste solo su Windows o DOS. Toglilo, insieme a ciò che ne usi.
foreign-old-header = { at } `{ $name }` è di prima del C++ standard. Togli il `.h`, e aggiungi `using namespace std;`.
foreign-gets = { at } `gets` è stata tolta dal linguaggio. Usa `fgets(text, sizeof text, stdin)`, o in C++ `getline`.
foreign-cpp = { at } questo è C++, ma il file è compilato come C. Fai finire il suo nome in `.cpp` se l'esercizio ammette il C++; altrimenti usa `stdio.h`, `printf` e `scanf`.
foreign-window = { at } questo richiede una finestra, e il giudice non ha uno schermo. Usa la console: `Scanner` e `System.out.println` in Java, `input` e `print` in Python.
foreign-module = { at } quel modulo esiste solo su Windows. Usa `input` e `print`.
foreign-browser = { at } `{ $name }` esiste solo nel browser. Leggi con `require("fs").readFileSync(0, "utf8")`, e stampa con `console.log`.

## Interruzioni

crash-unbound = { at } `{ $name }` viene assegnata in questa funzione, quindi è locale, e qui non ha ancora un valore. Assegnala prima, o dichiarala `global`.
crash-text-plus-number = { at } `+` non può unire un testo e un valore di altro tipo. Converti uno dei due, con `int(…)` o `str(…)`; `input()` dà sempre un testo.
crash-text-as-number = { at } un testo è usato come numero. Convertilo con `int(…)` o `float(…)`; `input()` dà sempre un testo.
crash-float-as-integer = { at } qui serve un numero intero. `/` dà sempre un float, `//` no.
crash-none = { at } un valore è `None`. Lo dà una funzione senza `return`, e lo danno metodi come `sort` e `append`.
crash-string-changed = { at } una stringa non si può modificare. Costruiscine una nuova, o usa una lista.
crash-unpack = { at } i valori non sono tanti quanti i nomi a sinistra di `=`.
crash-whole-line = { at } `input()` dà una riga intera, e questa contiene più valori. Separali con `.split()`.
crash-key = { at } la chiave { $key } non c'è. Prima controllala con `in`.
crash-changed-in-loop = { at } una collezione viene modificata mentre un ciclo la percorre. Fai il ciclo su una copia.
crash-format = { at } un `%` del formato non va bene per il suo valore: `%d` è per gli interi, `%f` per gli altri numeri.
crash-scanner-closed = { at } questo Scanner è già stato chiuso. Chiudilo solo alla fine.
crash-empty-line = { at } una riga vuota viene letta come numero. Dopo `nextInt`, `nextLine` dà solo il resto di quella riga.

## Ciò che ha mostrato una nuova esecuzione

advice-missing-file = { at } il tuo programma apre `{ $path }`, che non è nella cartella in cui gira. Lì ci sono solo i file dell'esercizio, e nessuno di quelli che consegni. Leggi da stdin, a meno che il testo non indichi un file.
advice-reopens-stdin = { at } `freopen` sostituisce l'input con il file { $path }, che non c'è, quindi non si può leggere nulla. Togli quella chiamata.
advice-reopens-stdout = { at } `freopen` manda il tuo output nel file { $path }, dove il giudice non guarda. Togli quella chiamata.
advice-flushes-input = { at } `{ $call }` scarta il resto della riga solo su Windows. Qui la lettura successiva lo trova ancora. Saltalo tu: `while ((c = getchar()) != '\n' && c != EOF);`, oppure `" %c"` in `scanf`.
advice-bad-access = { at } questa riga usa memoria che non è sua ({ $cause }). { crash-kind }
advice-unset = { at } `{ $name }` viene letta prima di avere un valore, quindi il risultato dipende dal caso. Dagliene uno dove la dichiari, alla riga { $declared }.
advice-unset-input = { at } `{ $name }` non ha un valore: la lettura alla riga { $read } non gliel'ha dato. Controlla che la lettura corrisponda all'input, e che l'input non sia finito.
advice-unset-part = { at } `{ $name }` viene usato prima di avere un valore, quindi il risultato dipende dal caso. Prima dagliene uno.
advice-unset-element = { at } `{ $name }` viene letto, ma lì non è mai stato scritto nulla. Controlla l'intervallo dell'indice, e quali elementi sono stati riempiti.
advice-unterminated = { at } `{ $name }` viene letto oltre l'ultimo carattere che vi è stato scritto. Controlla che dopo quel carattere ci sia `'\0'`, e che la lettura si fermi lì.
advice-recursion-limit = { at } la ricorsione finisce, ma va più a fondo del limite di Python. Alzalo con `sys.setrecursionlimit`, o usa un ciclo.
