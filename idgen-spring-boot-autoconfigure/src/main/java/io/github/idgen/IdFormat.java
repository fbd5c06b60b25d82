package io.github.idgen;

/** Turns an ID into text and back. Get a generator's own from {@link IdGenerator#format()}. */
public interface IdFormat {

    /** The plain decimal number: the format {@code {id}}. */
    IdFormat DECIMAL = new IdFormat() {
        @Override
        public String format(long id) {
            return Long.toString(id);
        }

        @Override
        public long parse(String text) {
            return Long.parseLong(text.strip());
        }
    };

    /**
     * Returns the text of an ID.
     *
     * @throws IdsExhaustedException if the ID needs more characters than the format's width allows
     */
    String format(long id);

    /**
     * Returns the ID that a text stands for.
     *
     * @throws IllegalArgumentException if the text is not in this format
     */
    long parse(String text);
}
