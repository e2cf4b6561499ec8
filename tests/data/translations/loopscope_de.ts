<?xml version="1.0" encoding="utf-8"?>
<!-- Two texts, for the tests. lrelease makes loopscope_de.qm from this. -->
<TS version="2.1" language="de">
<context>
    <name>Phrase</name>
    <message>
        <source>and %1 more</source>
        <translation>und %1 weitere</translation>
    </message>
</context>
<context>
    <name>loopscope::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
</context>
</TS>
