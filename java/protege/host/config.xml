<?xml version="1.0" encoding="UTF-8"?>
<!-- Each group of bundles starts before the next: the registry needs the XML parser of the first. -->
<launch>
  <frameworkProperties>
    <property name="org.osgi.framework.bootdelegation" value="sun.*,com.sun.*"/>
  </frameworkProperties>
  <bundles>
    <search path="bundles"/>
    <bundle name="protege-common.jar"/>
  </bundles>
  <bundles>
    <search path="bundles"/>
    <bundle name="org.eclipse.equinox.common.jar"/>
  </bundles>
  <bundles>
    <search path="bundles"/>
    <bundle name="org.eclipse.equinox.registry.jar"/>
    <bundle name="protege-editor-core.jar"/>
  </bundles>
  <bundles>
    <search path="bundles"/>
  </bundles>
  <bundles>
    <search path="plugins"/>
  </bundles>
</launch>
