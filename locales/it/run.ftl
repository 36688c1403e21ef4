## L'esecuzione

cpu-limit = Il tuo programma ha superato il limite di { $limit } di CPU. È troppo lento, o è in un ciclo che non finisce.
wall-limit = Dopo { $limit } il tuo programma non era terminato. Dormiva o aspettava, senza calcolare.
dialogue-limit = Dopo { $limit } il dialogo non era terminato.
uncaught = Il tuo programma si è fermato per un errore: { $cause }
recursion-limit = Il tuo programma ha annidato più chiamate di quante ne ammette il limite di Python, che è 1000 se non viene alzato.
memory-limit = Il tuo programma ha superato il limite di { $limit } di memoria.
stdout-limit = Il tuo programma ha stampato più di { $limit }.
stdout-flood = Allo scadere del tempo il tuo programma stampava ancora, molto più del previsto.
stderr-limit = Il tuo programma ha stampato più di { $limit } su stderr.
disk-limit = Il tuo programma ha scritto più di { $limit } su disco, o ha creato troppi file.
process-limit = Il tuo programma aveva troppi processi o thread insieme: il massimo è { $limit }.
stack-overflow = Il tuo programma ha esaurito lo stack ({ $limit }): una ricorsione va troppo in profondità, o un array locale è troppo grande.
stalled = Il tuo programma aspetta un input, mentre l'altra parte aspetta che stampi.
signalled = Il tuo programma si è interrotto con { $signal }{ $signal ->
        [SIGSEGV] : ha usato memoria non sua, o ha esaurito lo stack.
        [SIGFPE] : ha diviso per zero.
        [SIGABRT] : ha chiamato abort, o un controllo è fallito.
        [ACCESS_VIOLATION] : ha usato memoria non sua.
        [STACK_OVERFLOW] : ha esaurito lo stack. Una ricorsione va troppo a fondo, o un array locale è troppo grande.
        [INTEGER_DIVIDE_BY_ZERO] : ha diviso per zero.
        [HEAP_CORRUPTION] : ha scritto fuori da un blocco di memoria, o ne ha liberato uno due volte.
        [ABORT] : ha chiamato abort, o un controllo è fallito.
        [DLL_NOT_FOUND] : gli serve una libreria che non è nel PATH.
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
memcheck-no-leak-check = Questo compilatore non controlla le perdite di memoria, che qui passerebbero inosservate. Su Linux, con gcc, no.
library-ignored = { $files } { $count ->
        [one] è stato ignorato
       *[other] sono stati ignorati
    }: si usano solo le librerie del corso.
