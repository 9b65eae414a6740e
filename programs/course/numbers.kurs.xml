<?xml version="1.0" encoding="UTF-8"?>
<KURS xml:id="0" xml:name="Числа" root="true">
  <T xml:id="1" xml:name="Вдвое больше" root="false">
    <DESC>Напишите алгоритм, который удваивает целое число.</DESC>
    <CS>Кумир</CS>
    <PROGRAM>double.kum</PROGRAM>
  </T>
</KURS>
