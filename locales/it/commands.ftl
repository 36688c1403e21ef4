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
doctor-no-sanitizers = i suoi sanitizer non funzionano, quindi `memcheck` fallisce e dei crash non si conosce la riga; installa libasan e libubsan
doctor-no-sanitizers-in-mingw = i suoi sanitizer non funzionano, quindi `memcheck` fallisce e dei crash non si conosce la riga; MinGW non li ha: se ti servono, usa WSL
doctor-no-leak-check = il suo sanitizer non controlla la memoria non liberata, quindi `memcheck` non la trova e `judge grade` non dà un voto a quei casi
caveat-random-addresses = gli indirizzi restano casuali, quindi un programma con errori può comportarsi ogni volta in modo diverso
caveat-ptrace = uno stallo può essere visto in ritardo e il controllo della memoria non liberata può fallire; imposta kernel.yama.ptrace_scope a 1
caveat-signals = prima di Linux 6.12 un programma non può mandare un segnale a un suo processo figlio
caveat-chmod = `chmod` non ha effetto, quindi un Makefile non può eseguire un programma appena compilato
caveat-macos = macOS lascia casuali gli indirizzi, e si accorge tardi che un programma è in stallo
caveat-cpu-limit = qui il limite sul tempo di CPU non vale, quindi solo quello sul tempo reale ferma un programma che non finisce
caveat-memory-limit = qui il limite sulla memoria non vale
caveat-process-limit = qui il limite sul numero di processi non vale
caveat-children = qui i processi avviati da un programma non terminano insieme a lui
caveat-waiting = qui non si può sapere quando un programma aspetta un input, quindi i casi con richieste all'utente esauriscono il tempo
caveat-unsure = forse { $lack } ({ $error })
isolation-needs-linux = l'isolamento `{ $level }` qui non è disponibile: serve Linux
isolation-needs-namespaces = l'isolamento `full` qui non è disponibile: { $reason }; servono Linux 5.13 o successivo con Landlock, e gli user namespace (su Ubuntu: `sysctl kernel.apparmor_restrict_unprivileged_userns=0`; Docker di norma li rifiuta)
isolation-needs-landlock = l'isolamento `confined` qui non è disponibile: { $reason }; serve Linux 5.13 o successivo, con `landlock` nell'opzione di avvio `lsm=`
isolation-needs-folder = l'isolamento `none` qui non è disponibile: { $reason }; serve una cartella temporanea in cui scrivere (imposta TMPDIR, o TMP su Windows)
