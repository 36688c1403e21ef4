# Uso sbagliato di un comando.

error = errore
in-course = in { $folder }
in-bundled-course = nel corso incluso
unknown-name-near = non c'è { $kind ->
    [exercise] un esercizio
    [case] un caso
   *[assignment] un compito
    } di nome `{ $typed }`; intendevi `{ $near }`?
unknown-name-none = non c'è { $kind ->
    [exercise] un esercizio
    [case] un caso
   *[assignment] un compito
    } di nome `{ $typed }`, né alcun altro
unknown-name-choose = non c'è { $kind ->
    [exercise] un esercizio
    [case] un caso
   *[assignment] un compito
    } di nome `{ $typed }`; scegli tra { $known }
only-text-or-json = questo comando scrive solo `--format text` o `json`
command-has-no-isolation = un comando dopo `--` gira senza isolamento; per isolarlo, indica i suoi file sorgente
command-has-no-functions = un programma dopo `--` non ha funzioni che i casi possano chiamare; indica i suoi file sorgente
play-needs-oracle = `--case` deve indicare un caso visibile che abbia un oracolo
play-no-program = ogni caso di questo esercizio chiama una funzione o è un test di unità, quindi non c'è un programma da eseguire
play-needs-arguments = Questo programma vuole degli argomenti. Scrivili dopo `--`: judge play { $exercise } -- ARGOMENTO
play-unbuilt = la soluzione di riferimento non si compila: { $cause }

# judge doctor

doctor-isolation = Isolamento: { $level }
doctor-promise = { $level ->
    [full] un programma vede solo i propri file, il sistema e il suo compilatore
    [confined] come `full`, ma un programma può elencare i processi e sapere se un percorso esiste
   *[none] solo i limiti: un programma può fare tutto ciò che può fare il suo utente
    }
doctor-available = disponibile
doctor-unavailable = assente
doctor-note = Nota: { $note }.
doctor-languages = Linguaggi, ciascuno compilato ed eseguito nella sandbox
doctor-frameworks = Framework per i test di unità usati dal corso
doctor-works = funziona
doctor-untried = non provato
doctor-missing = manca
doctor-broken = guasto
doctor-lacks-tool = `{ $tool }` non è installato, o non è nel PATH; installalo e riprova
doctor-limits = Limiti: { $error }.
