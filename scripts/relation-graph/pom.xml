<?xml version="1.0" encoding="UTF-8"?>
<!-- The peer that scripts/time-release.py runs. It is no part of R2O2's build. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.r2o2</groupId>
  <artifactId>relation-graph-peer</artifactId>
  <version>1</version>

  <dependencies>
    <dependency>
      <groupId>org.geneontology</groupId>
      <artifactId>relation-graph_2.13</artifactId>
      <version>2.3.3</version>
      <!-- It declares this POM as a jar, which Maven cannot resolve. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.jena</groupId>
          <artifactId>apache-jena-libs</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.jena</groupId>
      <artifactId>jena-arq</artifactId>
      <version>4.10.0</version>
    </dependency>
  </dependencies>
</project>
