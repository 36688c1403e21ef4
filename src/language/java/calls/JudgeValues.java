// Makes one call of the student's code, and reports what came of it.
// Each class is imported by name, since the student may have a List or a Set of their own.

import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;

@SuppressWarnings("all")
final class JudgeValues {
    // javac picks the one of these that fits the call.
    interface WithResult { Object call() throws Throwable; }
    interface WithoutResult { void call() throws Throwable; }

    // Just past what the judge reads, so that it can say which limit was met.
    private static final int DEEPEST = 205, LONGEST = 5 << 20;
    private static final StringBuilder text = new StringBuilder();
    private static final Map<Object, Object> around = new IdentityHashMap<>();
    private static final Object VOID = new Object();
    private static boolean hasStarted;

    static Object result(WithResult call) throws Throwable {
        hasStarted = true;
        return call.call();
    }

    static Object result(WithoutResult call) throws Throwable {
        hasStarted = true;
        call.call();
        return VOID;
    }

    static void missing(String name) throws Exception {
        text.append("missing\n").append(name);
        finish(0);
    }

    static void returned(Object value) throws Exception {
        text.append("returned\n");
        if (value == VOID) text.append("void");
        else write(value);
        finish(0);
    }

    static void raised(Throwable error) throws Exception {
        text.append(hasStarted ? "raised" : "setup-raised");
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
            text.append(type == error.getClass() ? '\n' : '\t').append(type.getSimpleName());
        }
        text.append('\n').append(error.getMessage() == null ? "" : error.getMessage());
        System.err.print("Exception in thread \"main\" ");
        error.printStackTrace();
        finish(1);
    }

    private static void finish(int code) throws Exception {
        try (OutputStream file = new FileOutputStream(".judge-report")) {
            file.write(text.toString().getBytes("UTF-8"));
        }
        System.out.flush();
        System.exit(code);
    }

    private static void quote(String content, char mark) {
        text.append(mark);
        for (char character : content.toCharArray()) {
            if (character == mark || character == '\\') text.append('\\');
            text.append(character);
        }
        text.append(mark);
    }

    private static void write(Object value) throws Exception {
        if (text.length() > LONGEST) return;
        boolean isJavas = value == null || value.getClass().getName().startsWith("java.");
        if (value instanceof Character) quote(value.toString(), '\'');
        else if (value instanceof Enum) text.append("Enum.").append(((Enum<?>) value).name());
        else if (value == null || value instanceof Boolean || (isJavas && value instanceof Number)) text.append(value);
        else if (isJavas && value instanceof CharSequence) quote(value.toString(), '"');
        else if (around.containsKey(value) || around.size() > DEEPEST) text.append("...");
        else {
            around.put(value, value);
            writeParts(value, isJavas);
            around.remove(value);
        }
    }

    private static void writeAll(String start, Iterable<?> items, String end) throws Exception {
        text.append(start);
        for (Object item : items) {
            if (text.length() > LONGEST) return;
            write(item);
            text.append(',');
        }
        text.append(end);
    }

    private static void writeParts(Object value, boolean isJavas) throws Exception {
        List<Object> parts = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int at = 0; at < Math.min(Array.getLength(value), LONGEST); at++) parts.add(Array.get(value, at));
            writeAll("[", parts, "]");
        } else if (value instanceof Set || value instanceof PriorityQueue) writeAll("set([", (Collection<?>) value, "])");
        else if (value instanceof Collection) writeAll("[", (Collection<?>) value, "]");
        else if (value instanceof Map) writeAll("dict([", ((Map<?, ?>) value).entrySet(), "])");
        else if (value instanceof Map.Entry) {
            parts.add(((Map.Entry<?, ?>) value).getKey());
            parts.add(((Map.Entry<?, ?>) value).getValue());
            writeAll("(", parts, ")");
        } else if (value instanceof Optional && ((Optional<?>) value).isPresent()) {
            parts.add(((Optional<?>) value).get());
            writeAll("Some(", parts, ")");
        } else if (value instanceof Optional || value instanceof OptionalInt || value instanceof OptionalLong
                || value instanceof OptionalDouble) text.append(value);
        else if (value.getClass().getName().startsWith("java.time.")) quote(value.toString(), '"');
        else if (isJavas || value.getClass().isSynthetic() || value.getClass().isAnonymousClass()) {
            text.append("<\"").append(value.getClass().getName().split("\\$\\$|/")[0]).append("\">");
        } else {
            text.append(value.getClass().getSimpleName()).append('(');
            writeFields(value, value.getClass());
            text.append(')');
        }
    }

    private static void writeFields(Object value, Class<?> type) throws Exception {
        if (type.getName().startsWith("java.")) return;
        writeFields(value, type.getSuperclass());
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            field.setAccessible(true);
            text.append(field.getName()).append('=');
            write(field.get(value));
            text.append(',');
        }
    }
}
