<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-luamino-replay">
    <comment>Luamino replay</comment>
    <icon name="luamino"/>
    <glob pattern="*.luamino"/>
  </mime-type>
</mime-info>
