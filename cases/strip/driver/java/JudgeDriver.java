import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Reads a matrix, hands it to the student's method and prints what that returns. */
public final class JudgeDriver {
    private static final String NAME = "verifica";
    private static final String SIGNATURE = "boolean " + NAME + "(int[][])";
    /** The exit code that tells the judge that the asked method is not there. */
    private static final int MISSING = 113;

    private JudgeDriver() {}

    public static void main(String[] args) throws Throwable {
        Method method = choose(studentMethods());
        Constructor<?> constructor = isStatic(method) ? null : constructorFor(method);
        int[][] matrix = readMatrix(new Scanner(System.in));

        // None of the student's code has run yet, not even a static initialiser.
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            Object receiver = constructor == null ? null : constructor.newInstance();
            method.setAccessible(true);
            out.println(method.invoke(receiver, new Object[] {matrix}));
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            throw thrown.getCause() == null ? thrown : thrown.getCause();
        }
        out.flush();
    }

    private static int[][] readMatrix(Scanner input) {
        int rows = input.nextInt();
        int columns = input.nextInt();
        int[][] matrix = new int[rows][columns];
        for (int[] row : matrix) {
            for (int column = 0; column < columns; column++) {
                row[column] = input.nextInt();
            }
        }
        return matrix;
    }

    /** Every method with a body that the student wrote, in any class or package. */
    private static List<Method> studentMethods() throws ClassNotFoundException {
        List<String> names = new ArrayList<>();
        for (String folder : System.getProperty("java.class.path").split(File.pathSeparator)) {
            listClasses(new File(folder), "", names);
        }
        names.remove(JudgeDriver.class.getName());
        names.remove("module-info");

        List<Method> methods = new ArrayList<>();
        for (String name : names) {
            Class<?> type = Class.forName(name, false, JudgeDriver.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                if (!method.isSynthetic() && !Modifier.isAbstract(method.getModifiers())) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    private static void listClasses(File folder, String prefix, List<String> names) {
        File[] files = folder.listFiles();
        if (files == null) {
            return;
        }
        for (File file : files) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                listClasses(file, name.concat("."), names);
            } else if (name.endsWith(".class")) {
                names.add(name.substring(0, name.lastIndexOf('.')));
            }
        }
    }

    /** The method with the asked name and shape, or else the only one of that shape. */
    private static Method choose(List<Method> methods) {
        List<Method> shaped = new ArrayList<>();
        List<Method> named = new ArrayList<>();
        List<Method> near = new ArrayList<>();
        for (Method method : methods) {
            List<Class<?>> parameters = List.of(method.getParameterTypes());
            Class<?> result = method.getReturnType();
            boolean hasName = method.getName().equals(NAME);
            if (parameters.equals(List.of(int[][].class))
                    && (result == boolean.class || result == Boolean.class)) {
                shaped.add(method);
                if (hasName) {
                    named.add(method);
                }
            } else if (hasName || parameters.contains(int[][].class)) {
                near.add(method);
            }
        }
        List<Method> candidates = named.isEmpty() ? shaped : named;
        if (candidates.size() != 1) {
            // Guessing among several could mark a helper in place of the answer.
            exitMissing(SIGNATURE, describe(candidates.isEmpty() ? near : candidates));
        }
        return candidates.get(0);
    }

    /** The constructor without arguments that a method that is not static needs. */
    private static Constructor<?> constructorFor(Method method) {
        Class<?> type = method.getDeclaringClass();
        TreeSet<String> found = new TreeSet<>();
        if (Modifier.isAbstract(type.getModifiers())) {
            found.add((type.isInterface() ? "interface " : "abstract class ") + type.getName());
        } else {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (constructor.getParameterCount() == 0) {
                    constructor.setAccessible(true);
                    return constructor;
                }
                found.add(type.getSimpleName() + describe(constructor.getParameterTypes()));
            }
        }
        found.add(describe(List.of(method)));
        exitMissing("static " + SIGNATURE, String.join("; ", found));
        return null;
    }

    private static boolean isStatic(Method method) {
        return Modifier.isStatic(method.getModifiers());
    }

    /** Sorted, because reflection lists methods in no fixed order. */
    private static String describe(List<Method> methods) {
        TreeSet<String> signatures = new TreeSet<>();
        for (Method method : methods) {
            signatures.add((isStatic(method) ? "static " : "")
                    + method.getReturnType().getSimpleName() + " "
                    + method.getDeclaringClass().getName() + "." + method.getName()
                    + describe(method.getParameterTypes()));
        }
        return String.join("; ", signatures);
    }

    private static String describe(Class<?>[] parameters) {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        for (Class<?> parameter : parameters) {
            list.add(parameter.getSimpleName());
        }
        return list.toString();
    }

    private static void exitMissing(String needed, String found) {
        System.err.println("missing: " + needed);
        if (!found.isEmpty()) {
            System.err.println("found: " + found);
        }
        System.exit(MISSING);
    }
}
