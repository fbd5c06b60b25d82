<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.idgen</groupId>
    <artifactId>idgen-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>idgen-spring-boot-starter</artifactId>
  <name>idgen-spring-boot-starter</name>
  <description>Globally unique IDs for Spring Boot: add this and inject IdGenerator.</description>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.idgen</groupId>
      <artifactId>idgen-spring-boot-autoconfigure</artifactId>
    </dependency>
  </dependencies>
</project>
