<?xml version="1.0" encoding="UTF-8"?>
<KURS xml:id="0" xml:name="Пробный практикум" root="true">
  <T xml:id="10" xml:name="Числа" root="true">
    <DESC>В этих заданиях алгоритм получает числа и возвращает ответ.</DESC>
    <T xml:id="1" xml:name="Вдвое больше" root="false">
      <DESC>Напишите алгоритм, который удваивает целое число.</DESC>
      <CS>Кумир</CS>
      <PROGRAM>double.kum</PROGRAM>
    </T>
    <T xml:id="2" xml:name="Наибольший элемент" root="false">
      <DESC>Найдите &lt;b>самый большой&lt;/b> элемент таблицы.&lt;br>Числа в ней бывают и отрицательными.</DESC>
      <CS>Кумир</CS>
      <PROGRAM>largest.kum</PROGRAM>
      <DEPEND><ID>1</ID><MIN>8</MIN></DEPEND>
    </T>
  </T>
  <T xml:id="20" xml:name="Исполнители" root="true">
    <T xml:id="3" xml:name="До стены" root="false">
      <DESC>robot/wall.html</DESC>
      <CS>Кумир</CS>
      <ISP xml:ispname="Робот"><ENV>robot/short.fil</ENV><ENV>robot/long.fil</ENV></ISP>
      <PROGRAM>robot/wall.kum</PROGRAM>
    </T>
    <T xml:id="4" xml:name="Четыре литра" root="false">
      <DESC>Отмерьте четыре литра сосудами на три и на пять литров.</DESC>
      <CS>Кумир</CS>
      <ISP xml:ispname="Водолей"><ENV>jugs/four.vod</ENV></ISP>
      <PROGRAM>jugs/four.kum</PROGRAM>
    </T>
  </T>
</KURS>
