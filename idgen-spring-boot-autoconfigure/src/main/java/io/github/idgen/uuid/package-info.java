/** UUIDs, on java-uuid-generator. */
@NullMarked
package io.github.idgen.uuid;

import org.jspecify.annotations.NullMarked;
