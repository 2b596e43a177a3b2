<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-freehold">
    <comment>Freehold cards, offer or set</comment>
    <icon name="freehold-app"/>
    <glob pattern="*.freehold"/>
    <magic><match type="string" offset="0" value="freehold bundle\n"/></magic>
  </mime-type>
  <mime-type type="application/x-freehold-replay">
    <comment>Freehold replay</comment>
    <icon name="freehold-app"/>
    <glob pattern="*.freehold-replay"/>
  </mime-type>
  <mime-type type="application/x-freehold-letter">
    <comment>Freehold file from your other computer</comment>
    <icon name="freehold-app"/>
    <glob pattern="*.freehold-letter"/>
  </mime-type>
</mime-info>
