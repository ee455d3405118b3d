<!-- Put at the top of every form. The block of class "dispute" is only for adjudication. -->
<View>
  <Style>
    .shown, .dispute { padding: 8px 10px 8px 0; margin-bottom: 8px; border-radius: 6px; background: rgba(128,128,128,.12); }
    .shown, .dispute, .hint, .notice { overflow-wrap: anywhere; }
    .dispute { border-left: 4px solid #d98a00; background: rgba(217,138,0,.12); }
    .dispute :is(h1,h2,h3,h4,h5,.lsf-choices) { padding-left: 8px; }
    .large .lsf-htx-richtext { font-size: 19px; line-height: 1.45; }
    .hint .lsf-htx-richtext { font-size: 14px; opacity: .8; }
    .row { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 16px; }
    .pinned { position: sticky; top: 0; z-index: 2; max-height: 40vh; overflow-y: auto; }
    .pinned { background: var(--color-neutral-background, white); }
    .part { padding-top: 4px; border-top: 1px solid rgba(128,128,128,.3); }
    .answers { max-height: 88px; margin-top: 12px; overflow-y: auto; }
    .lsf-main-content :is(h1,h2,h3,h4,h5) { margin: 8px 0 4px !important; font-size: 15px !important; }
    .lsf-main-content .lsf-choices { margin: 4px 0 8px; }
    .lsf-main-content .ant-form-item { margin-bottom: 6px; }
    .notice { padding: 8px 10px 8px 0; margin-bottom: 8px; border-left: 4px solid #d33; background: rgba(221,51,51,.12); }
    .notice:not(:has(.lsf-htx-richtext span:not(:empty))) { display: none; }
    .editable { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 8px; }
    .editable .shown { min-height: 38px; }
    .lsf-main-content .aside :is(h1,h2,h3,h4,h5) { margin-top: 0 !important; font-size: 12px !important; font-weight: normal; opacity: .7; }
    .guidelines p, .guidelines li { margin-bottom: 8px; }
    .guidelines ul { list-style: disc; padding-left: 22px; }
    .guidelines ol { list-style: decimal; padding-left: 22px; }
  </Style>
  <View className="notice"><Text name="curate_notice" value="$curate_notice" /></View>
  <View className="dispute">
    <Header size="5" value="For the lead only: your answer settles this item" />
    <Text name="dispute" value="$dispute" />
    <Header size="5" value="Which wording should stand, if you accept the item?" />
    <Choices name="curate_version" toName="dispute" value="$curate_versions" choice="single-radio" required="true"
             requiredMessage="Pick a wording at the top." showInline="true" />
  </View>
</View>
