<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pipefit">
    <comment>pipefit project</comment>
    <icon name="pipefit"/>
    <glob pattern="*.pipefit"/>
  </mime-type>
</mime-info>
