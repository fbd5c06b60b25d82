/** A short-link service that also serves IDs over HTTP. Its generators are defined in application.yaml. */
@NullMarked
package io.github.idgen.sample;

import org.jspecify.annotations.NullMarked;
