<KURS><T id="1"><DESC>d.html</DESC><PROGRAM>t.kum</PROGRAM><DEPEND><ID>2</ID><MIN>8</MIN></DEPEND>
<img src="a.png"/> <link href='a.css'/></T></KURS>
