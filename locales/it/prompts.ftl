prompts-ignored = presi per richieste di input, e non confrontati: { $lines }
