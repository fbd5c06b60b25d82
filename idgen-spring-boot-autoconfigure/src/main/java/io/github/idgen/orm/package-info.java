/** Keys for entities: {@link io.github.idgen.orm.EntityKeys} decides what a field gets, and an adapter for each ORM when. */
@NullMarked
package io.github.idgen.orm;

import org.jspecify.annotations.NullMarked;
