package io.github.idgen.sample;

import io.github.idgen.GeneratedId;

/** A stored link. Its code is not stored: it is the ID in the format of the generator {@code link}. */
final class Link {

    @GeneratedId("link")
    long id;

    final String url;

    Link(String url) {
        this.url = url;
    }
}
