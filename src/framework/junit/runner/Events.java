package giudice.junit;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes the lines that `framework/events.rs` reads. */
final class Events {
    private static final int MOST_CHARACTERS = 8000;

    private final String secret;
    private final PrintStream stdout = System.out;
    private final PrintStream printed;

    Events(String secret) throws IOException {
        this.secret = secret;
        // Closing a writer around System.out would otherwise close the way to the judge.
        printed = new PrintStream(new BufferedOutputStream(stdout), true, "UTF-8") {
            @Override
            public void close() {
                flush();
            }
        };
        System.setOut(printed);
    }

    synchronized void send(String event, Json fields) {
        String line = "\n".concat(secret).concat(" ").concat(fields.put("event", event).toString()).concat("\n");
        printed.flush();
        byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
        stdout.write(bytes, 0, bytes.length);
        if (stdout.checkError()) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** An object whose null values are left out. */
    static final class Json {
        private final StringBuilder text = new StringBuilder();

        /** The value is a string, a number, a boolean, or a list of objects. */
        Json put(String key, Object value) {
            if (value == null) {
                return this;
            }
            text.append(text.length() == 0 ? "\"" : ",\"").append(key).append("\":");
            if (value instanceof Number || value instanceof Boolean || value instanceof List) {
                text.append(value);
            } else {
                quote(value.toString());
            }
            return this;
        }

        /** Half of a surrogate pair stays as it is, and is encoded as a question mark. */
        private void quote(String value) {
            text.append('"');
            for (int at = 0; at < Math.min(value.length(), MOST_CHARACTERS); at++) {
                char one = value.charAt(at);
                if (one < ' ' || one == '"' || one == '\\') {
                    text.append("\\u").append(Integer.toHexString(0x10000 + one).substring(1));
                } else {
                    text.append(one);
                }
            }
            text.append('"');
        }

        @Override
        public String toString() {
            return "{".concat(text.toString()).concat("}");
        }
    }
}
