<KURS xml:name="Курс"><T xml:id="1" xml:name="Раздел"><T xml:id="2" xml:name="Шаг">
<DESC>Иди&lt;br&gt;вправо</DESC><PROGRAM>t.kum</PROGRAM><ISP xml:ispname="Робот"><ENV>a.fil</ENV></ISP>
</T></T></KURS>
