package io.github.idgen.sample;

import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface LinkMapper {

    /** The starter fills {@link Link#id} before the statement runs. */
    @Insert("insert into link (id, url) values (#{id}, #{url})")
    void insert(Link link);

    @Select("select url from link where id = #{id}")
    Optional<String> findUrl(long id);
}
