<!--
Takes the place of each prefilled TextArea, which goes into the View of class "box".

Label Studio's drafts keep choices, but not text that is still in its box. So a box opens only with a tick, which a
reload keeps: a tick beside unchanged text shows that an edit was lost.
-->
<View className="editable">
  <View className="shown" visibleWhen="choice-unselected" whenTagName="{{ tick }}" whenChoiceValue="Edit">
    <Text name="{{ tick }}_text" value="{{ value }}" />
  </View>
  <View className="box" visibleWhen="choice-selected" whenTagName="{{ tick }}" whenChoiceValue="Edit">
    <View className="aside"><Header size="5" value="Shift+Enter saves your edit. A reload drops an unsaved one." /></View>
  </View>
  <Choices name="{{ tick }}" toName="{{ target }}" choice="multiple"><Choice value="Edit" /></Choices>
</View>
