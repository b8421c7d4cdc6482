<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.r2o2</groupId>
  <artifactId>r2o2-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>R2O2</name>
  <description>An OWL 2 reasoner that measures the ontology, ranks other reasoners and delegates.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>java/reasoner</module>
    <module>java/bridge</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Protégé 5.6 bundles a Java 11 runtime and ROBOT's image uses one, so the classes that they
         load (the reasoner, the two plugins and their dependencies) must be Java 11 bytecode. -->
    <maven.compiler.release>11</maven.compiler.release>
    <maven.compiler.testRelease>25</maven.compiler.testRelease>
    <!-- Protégé 5.6 and ROBOT fix the OWL API, and Protégé fixes SLF4J. -->
    <owlapi.version>4.5.29</owlapi.version>
    <slf4j.version>1.7.36</slf4j.version>
    <elk.version>0.6.0</elk.version>
    <!-- The last release without a telemetry uploader. From 1.29 on, creating the environment sends
         an event with a persistent device id, unless the process was started with
         ORT_DISABLE_TELEMETRY=1, which a library cannot ensure. -->
    <onnxruntime.version>1.28.0</onnxruntime.version>
    <!-- For the plugins. On Windows, 1.21 and later fail to load with the old msvcp140.dll that many
         Java 11 to 21 runtimes bundle (github.com/microsoft/onnxruntime/issues/24287). Protégé also
         runs on Intel Macs, for which 1.28 has no library. -->
    <onnxruntime.plugin.version>1.20.0</onnxruntime.plugin.version>
    <junit.version>6.1.3</junit.version>
    <sat4j.version>2.3.6</sat4j.version>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
        </plugin>
        <!-- For the two builds of the reasoner. Sources and Javadoc come after "package", which set-up runs. -->
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.9.1</version>
          <executions>
            <execution>
              <goals>
                <goal>add-source</goal>
              </goals>
              <configuration>
                <sources>
                  <source>${owlapi.sources}</source>
                </sources>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.5.0</version>
          <executions>
            <execution>
              <phase>verify</phase>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
          <configuration>
            <excludeResources>true</excludeResources>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <executions>
            <execution>
              <phase>verify</phase>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
          <configuration>
            <!-- The public API. Other classes are public only so that the packages can use each other. -->
            <sourceFileIncludes>
              <include>org/r2o2/*.java</include>
              <include>org/r2o2/io/BadInputException.java</include>
              <include>org/r2o2/io/LoadReport.java</include>
              <include>org/r2o2/io/OntologyLoader.java</include>
              <include>org/r2o2/io/OntologyWriter.java</include>
              <include>org/r2o2/metrics/Metrics.java</include>
              <include>org/r2o2/taxonomy/Taxonomy.java</include>
            </sourceFileIncludes>
            <doclint>all,-missing</doclint>
            <detectOfflineLinks>false</detectOfflineLinks>
            <notimestamp>true</notimestamp>
            <quiet>true</quiet>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <id>toolchain</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>25</version>
                  <message>Building R2O2 needs JDK 25 or later, but Maven runs on ${java.version}: set JAVA_HOME</message>
                </requireJavaVersion>
                <requireMavenVersion>
                  <version>3.10</version>
                  <message>Building R2O2 needs Maven 3.10 or later, not ${maven.version}</message>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <arg>-Xlint:deprecation,unchecked,rawtypes,fallthrough,static,cast</arg>
            <!-- Linking each string concatenation at run time slows a cold start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
          <failOnWarning>true</failOnWarning>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.7.0</version>
        <configuration>
          <!-- Tests count temporary files, so they need a directory that no other process uses. -->
          <argLine>"-Djava.io.tmpdir=${project.build.directory}" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
              <include>examples/java/src/**/*.java</include>
            </includes>
            <googleJavaFormat>
              <version>2.0.0</version>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <configLocation>java/checkstyle.xml</configLocation>
          <includeTestSourceDirectory>true</includeTestSourceDirectory>
          <consoleOutput>true</consoleOutput>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>14.6.0</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>owlapi5</id>
      <modules>
        <module>java/reasoner-owlapi5</module>
      </modules>
    </profile>
    <profile>
      <id>robot</id>
      <modules>
        <module>java/robot</module>
      </modules>
    </profile>
    <profile>
      <id>protege</id>
      <modules>
        <module>java/protege</module>
      </modules>
    </profile>
  </profiles>
</project>
