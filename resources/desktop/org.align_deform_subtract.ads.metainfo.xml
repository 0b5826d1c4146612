<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.align_deform_subtract.ads</id>
  <name>ADS</name>
  <summary>Explain how the objects in two images differ</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      ADS aligns the object in one image to that in another, deforms it to the other's shape and
      subtracts what is left. It shows each step with its measure, so that pose, shape and
      appearance are told apart.
    </p>
    <p>
      It also browses lists of pairs, exports figures and has a command line for batches. It
      downloads its model on first use.
    </p>
  </description>
  <launchable type="desktop-id">org.align_deform_subtract.ads.desktop</launchable>
  <provides>
    <binary>ads</binary>
    <mediatype>application/x-ads-comparison</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
