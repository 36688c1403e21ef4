## Oracles

script-differs = expected `{ $expected }`, got `{ $got }`
script-silent = expected `{ $expected }`, but nothing was printed
script-unread = your program ended before it read `{ $line }`
mastermind-disagrees = guess { $number } ({ $guess }) against guess { $earlier_number } ({ $earlier }) would give { $would }, but the answer was { $answer }
mastermind-not-first = guess { $number } ({ $guess }) agrees with the answers, but { $first } is consistent and comes earlier
mastermind-not-padded = guess { $number } is `{ $got }`, which is not padded to { $length } digits: print { $padded }
mastermind-not-a-guess = guess { $number } is `{ $got }`, but a guess is { $length } digits from 0 to { $top } on a line, and nothing else
mastermind-no-newline = guess { $number } ({ $got }) has no newline after it
mastermind-after-win = your program printed `{ $got }` after { $answer }, when the game was won and it should have ended
mastermind-after-none = your program printed `{ $got }` when no code agrees with all the answers, and it should have ended
mastermind-after-cap = your program printed `{ $got }` after { $most } guesses, when it should have ended
mastermind-stopped-early = your program stopped after { $count } { $count ->
        [one] guess
       *[other] guesses
    }, too early: { $next } still agrees with all the answers
mastermind-not-found = the secret was not found in { $most } guesses
