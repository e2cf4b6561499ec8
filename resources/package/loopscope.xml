<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-loopscope-recording">
    <comment>Loopscope recording</comment>
    <icon name="loopscope"/>
    <glob pattern="*.loopscope"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89LOOPSCOPE\r\n\x1a\n"/>
    </magic>
  </mime-type>
</mime-info>
