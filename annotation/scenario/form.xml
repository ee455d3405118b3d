<View>
  <Text name="setting" value="$setting" />
  <View className="row pinned">
    <View>
      <Header size="5" value="The scenario" />
      <View className="shown"><Text name="context" value="$context" /></View>
    </View>
    <View>
      <Header size="5" value="Its formulas, read back" />
      <View className="shown"><Text name="context_formulas" value="$context_formulas" /></View>
    </View>
  </View>
  <Header size="5" value="Answer each query from the scenario alone. Mend its text if it differs from its formula." />
  {% for n in range(1, queries + 1) %}
  <View className="row part">
    <View>
      <TextArea name="query_{{ n }}" toName="context" value="$query_{{ n }}" rows="2" maxSubmissions="1" editable="true" showSubmitButton="false" />
    </View>
    <View>
      <View className="hint"><Text name="formula_{{ n }}" value="$formula_{{ n }}" /></View>
      <Choices name="answer_{{ n }}" toName="context" choice="single-radio" required="true"
               requiredMessage="Answer query {{ n }}." showInline="true">
        <Choice value="Yes" hotkey="{{ '1234567890'[n - 1:n] }}" />
        <Choice value="No" hotkey="{{ 'qwertyuiop'[n - 1:n] }}" />
        <Choice value="Cannot tell" hotkey="{{ 'asdfghjklm'[n - 1:n] }}" />
      </Choices>
    </View>
  </View>
  {% endfor %}
  <Header size="5" value="With your edits, does all the English say what its formulas say?" />
  <Choices name="verdict" toName="context" choice="single-radio" required="true"
           requiredMessage="Accept or reject it." showInline="true">
    <Choice value="Accept" hotkey="z" />
    <Choice value="Reject" hotkey="x" />
  </Choices>
  <View visibleWhen="choice-selected" whenTagName="verdict" whenChoiceValue="Reject">
    <Header size="5" value="What is wrong?" />
    <TextArea name="reason" toName="context" rows="2" maxSubmissions="1" editable="true" showSubmitButton="false"
              required="true" requiredMessage="Say what is wrong." visibleWhen="choice-selected" whenTagName="verdict" />
  </View>
</View>
