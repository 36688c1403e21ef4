prompts-ignored = taken for prompts, and not compared: { $lines }
