package giudice.junit;

import java.lang.annotation.Annotation;

/** What the instructor wrote about a test, in its annotations. */
final class Labels {
    String title;
    Double points;
    boolean isHidden;

    /** Reads jh61b's GradedTest, which courses keep in various packages. */
    void read(Iterable<Annotation> annotations) {
        for (Annotation annotation : annotations) {
            if (!annotation.annotationType().getSimpleName().equals("GradedTest")) {
                continue;
            }
            Object name = Failure.property(annotation, "name");
            if (title == null && name != null && !name.equals("Unnamed test")) {
                title = name.toString();
            }
            Object score = Failure.property(annotation, "max_score");
            setPoints(String.valueOf(score != null ? score : Failure.property(annotation, "points")));
            Object visibility = Failure.property(annotation, "visibility");
            isHidden = visibility != null && !visibility.toString().equalsIgnoreCase("visible");
        }
    }

    void readTag(String tag) {
        if (tag.startsWith("points=")) {
            setPoints(tag.substring("points=".length()));
        }
    }

    /** The first counts, since a method's tags come before its class's. */
    private void setPoints(String number) {
        if (points == null && number.matches("\\d*\\.?\\d+")) {
            points = Double.valueOf(number);
        }
    }

    Events.Json addTo(Events.Json report) {
        return report.put("title", title).put("points", points).put("hidden", isHidden);
    }
}
