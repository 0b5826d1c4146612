<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ads-comparison">
    <comment>ADS comparison</comment>
    <sub-class-of type="application/json"/>
    <icon name="ads"/>
    <!-- Ada's specifications have this extension too. They weigh 50, so ours needs its content. -->
    <glob pattern="*.ads" weight="40"/>
    <magic priority="60">
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:16" value="&quot;alignment&quot;: {"/>
        <match type="string" offset="1:16" value="&quot;corrections&quot;: {"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
