<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.payonce</groupId>
    <artifactId>payonce</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>The load driver, and the peers that PayOnce is measured against.</description>

  <modules>
    <module>driver</module>
    <module>peers/job</module>
    <module>peers/bare-client</module>
    <module>peers/blocking-streams</module>
    <module>peers/flink</module>
    <module>peers/parallel-consumer</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <!-- A peer takes the service's bank client, and brings its own Streams and RocksDB if it needs them. -->
      <dependency>
        <groupId>dev.payonce</groupId>
        <artifactId>payment-app</artifactId>
        <version>${project.version}</version>
        <exclusions>
          <exclusion>
            <groupId>org.apache.kafka</groupId>
            <artifactId>kafka-streams</artifactId>
          </exclusion>
          <exclusion>
            <groupId>org.apache.kafka</groupId>
            <artifactId>kafka-streams-test-utils</artifactId>
          </exclusion>
          <exclusion>
            <groupId>org.rocksdb</groupId>
            <artifactId>rocksdbjni</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <!-- Each module runs on the classpath in this file. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <!-- Its jar bundles a Kafka client and a RocksDB; peers get its bare classes, and bring their own. -->
              <excludeArtifactIds>payment-app</excludeArtifactIds>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
              <regenerateFile>true</regenerateFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
